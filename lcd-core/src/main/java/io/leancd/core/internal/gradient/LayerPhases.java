package io.leancd.core.internal.gradient;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ImmutableSortedMap;
import io.leancd.api.DataSet;
import io.leancd.api.Monitor;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.api.spi.GibbsChains;
import io.leancd.api.spi.GradientEstimator;
import io.leancd.api.spi.GradientTrainer;
import io.leancd.api.spi.Guard;
import io.leancd.api.spi.Ladder;
import io.leancd.api.spi.Snapshot;
import io.leancd.api.spi.Trainer;
import io.leancd.api.spi.TrainingLayer;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.MachineFactory;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.io.SavedState;
import io.leancd.core.internal.likelihood.Annealing;
import io.leancd.core.internal.likelihood.Population;
import io.leancd.core.internal.plan.StagePlan;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.rows.Epochs;
import io.leancd.core.internal.rows.Feed;
import io.leancd.core.internal.rows.UnitMeans;
import io.leancd.core.internal.statistics.ExactStatistics;
import io.leancd.core.internal.statistics.Statistics;
import io.leancd.core.internal.threads.Split;
import io.leancd.core.internal.threads.Sweep;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.units.VisibleLayer;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The phases of one RBM: the engine records the data, and a trainer's estimator the model. */
public final class LayerPhases implements Phases {
  private static final int MOST_CHAINS = 65_535;

  private final StagePlan plan;
  private final Feed feed;
  private final Epochs epochs;
  private final Machine machine;
  private final MachineFactory machines;
  private final ThreadTeam team;
  private final Guard guard;
  private final List<ChainSet> sets = new ArrayList<>();
  private final List<Frozen> snapshots = new ArrayList<>();
  private final GradientEstimator estimator;
  private final Supplier<TrainingLadder> newLadder;
  private boolean started;
  private @Nullable TrainingLadder ladder;
  private @Nullable Parameters reverted;
  private @Nullable DataPhase data;
  private @Nullable ExactStatistics exact;

  /** Only while the estimator is at work. */
  private @Nullable Batch batch;

  private @Nullable Statistics ofData;
  private @Nullable Statistics ofModel;
  private Runnable completion = () -> {};
  private long draws;

  @Inject
  public LayerPhases(
      GradientTrainer trainer,
      StagePlan plan,
      Feed feed,
      Epochs epochs,
      UnitMeans means,
      List<Rbm> inherited,
      List<Machine> own,
      MachineFactory machines,
      ThreadTeam team) {
    this.plan = plan;
    this.feed = feed;
    this.epochs = epochs;
    this.machine = own.get(0);
    this.machines = machines;
    this.team = team;
    newLadder =
        () -> {
          Parameters independent = machine.parameters().independent();
          if (!plan.rule().symmetric()) {
            VisibleLayer.of(plan.visible())
                .biasFor(means.values(), feed.epochRows(), independent.visibleBias());
          }
          return new TrainingLadder(machine.parameters(), independent, inherited);
        };
    guard = new Guard(Trainer.class, trainer);
    estimator = guard.get(() -> Objects.requireNonNull(trainer.start(new Offer()), "no estimator"));
    started = true;
  }

  @Override
  public void estimate(Batch next) {
    ofData = data().record(next);
    if (plan.objective().generativeWeight() == 0) {
      // Nothing would come of the model's side.
      ofModel = ofData;
      return;
    }
    ofModel = null;
    reverted = null;
    completion = () -> {};
    draws = 0;
    batch = next;
    snapshots.forEach(snapshot -> snapshot.copy.sampling().review());
    sets.forEach(ChainSet::beginUpdate);
    guard.run(
        () -> {
          estimator.estimate(next.update());
          checkState(ofModel != null || reverted != null, "The estimator recorded no statistics.");
        });
    sets.forEach(ChainSet::endUpdate);
    completion.run();
    batch = null;
  }

  @Override
  public Statistics data(int layer) {
    return Objects.requireNonNull(ofData);
  }

  @Override
  public Statistics model(int layer) {
    return Objects.requireNonNull(ofModel);
  }

  @Override
  public Map<String, Double> endEpoch() {
    return guard.get(() -> ImmutableSortedMap.copyOf(estimator.endEpoch()));
  }

  @Override
  public Optional<Integer> fittedSteps() {
    return guard.get(estimator::fittedSteps);
  }

  @Override
  public Optional<Parameters> reverted() {
    return Optional.ofNullable(reverted);
  }

  @Override
  public double rateShare() {
    return guard.get(
        () -> {
          double share = estimator.rateShare();
          checkState(
              share >= 0 && share <= 1, "A share of the rate is from 0 to 1, not %s.", share);
          return share;
        });
  }

  @Override
  public OptionalDouble logZ() {
    sets.forEach(ChainSet::forgetInputs);
    return guard.get(estimator::logZ);
  }

  @Override
  public Optional<DataSet> equilibrium() {
    sets.forEach(ChainSet::forgetInputs);
    return guard.get(estimator::equilibrium);
  }

  @Override
  public List<Rbm> ladder() {
    return ladder == null ? List.of() : ladder.rbms();
  }

  /** New runs up the ladder. */
  Population climb(int runs, int steps, long key) {
    if (ladder == null) {
      throw new IllegalStateException("Chains climb only if start() asked for the ladder.");
    }
    return new Annealing(ladder.path(machines), 0, runs, steps, new Sweep(team, Monitor.SILENT))
        .climb(key);
  }

  @Override
  public void describe(SavedState saved) {
    if (ladder != null) {
      ladder.describe(saved.under("ladder"));
    }
    sets.forEach(set -> set.describe(saved));
    for (int number = 0; number < snapshots.size(); number++) {
      Machine copy = snapshots.get(number).copy;
      copy.parameters().describe(saved.under("snapshot_" + number));
      if (saved.isRestoring()) {
        copy.weights().roundAll();
      }
    }
    double[] state =
        saved.lacks("estimator")
            ? new double[0]
            : saved.doubles("estimator", guard.get(estimator::state));
    if (saved.isRestoring() && state.length > 0) {
      guard.run(() -> estimator.restore(state));
    }
  }

  StagePlan plan() {
    return plan;
  }

  Machine machine() {
    return machine;
  }

  ThreadTeam team() {
    return team;
  }

  DataPhase data() {
    if (data == null) {
      data = new DataPhase(feed, epochs.capacity(), machine, 0, team);
    }
    return data;
  }

  Batch batch() {
    if (batch == null) {
      throw new IllegalStateException("Chains move and draws are made only within estimate().");
    }
    return batch;
  }

  Machine machineOf(Snapshot snapshot) {
    checkArgument(snapshots.contains(snapshot), "The snapshot is of another layer.");
    return ((Frozen) snapshot).copy;
  }

  /**
   * Takes the model's statistics, which are whole once the chains have rested and {@code then} has
   * run.
   */
  void recorded(Statistics statistics, Runnable then) {
    checkState(batch != null && ofModel == null, "An estimator records once in each estimate().");
    ofModel = statistics;
    completion = then;
  }

  private final class Frozen implements Snapshot {
    private final Machine copy = plan.machine(machines, machine.parameters().blank());

    @Override
    public void take() {
      copy.parameters().copyFrom(machine.parameters());
      copy.weights().roundAll();
    }

    @Override
    public Rbm rbm() {
      return copy.parameters().toRbm();
    }
  }

  /** What the estimator is offered. */
  private final class Offer implements TrainingLayer {
    @Override
    public Settings settings() {
      return plan.settings();
    }

    @Override
    public Units visible() {
      return plan.visible();
    }

    @Override
    public Units hidden() {
      return plan.hidden();
    }

    @Override
    public int enumerableUnits() {
      return plan.enumerableUnits();
    }

    @Override
    public boolean isDoubled() {
      return plan.isDoubled();
    }

    @Override
    public int batchSize() {
      return epochs.batchSize();
    }

    @Override
    public GibbsChains chains(int count, int steps) {
      requireStarting();
      checkArgument(
          count >= 1 && count <= MOST_CHAINS,
          "A set has 1 to %s chains, not %s.",
          MOST_CHAINS,
          count);
      Split split = Split.of(count, (steps + 0.5) * machine.cyclesPerStep(), team);
      List<ChainBlock> blocks = new ArrayList<>();
      for (int block = 0; block < split.blocks(); block++) {
        blocks.add(new ChainBlock(machine, split.capacity()));
        blocks.get(block).chains().place(split.first(block, count), split.size(block, count));
      }
      return added(new ChainSet(LayerPhases.this, sets.size(), blocks, split, true, count));
    }

    /** These share the data's blocks, so that a sampler goes on from the rows' own sums. */
    @Override
    public GibbsChains batchChains(int steps) {
      requireStarting();
      checkState(data == null, "A layer has one set of batch chains.");
      data = new DataPhase(feed, epochs.capacity(), machine, steps, team);
      return added(
          new ChainSet(
              LayerPhases.this, sets.size(), data.blocks(), data.split(), false, batchSize()));
    }

    private ChainSet added(ChainSet set) {
      sets.add(set);
      return set;
    }

    @Override
    public Snapshot snapshot() {
      requireStarting();
      Frozen snapshot = new Frozen();
      snapshot.take();
      snapshots.add(snapshot);
      return snapshot;
    }

    @Override
    public Ladder ladder() {
      requireStarting();
      if (ladder == null) {
        ladder = newLadder.get();
      }
      return ladder;
    }

    @Override
    public void revert(Snapshot snapshot) {
      checkState(batch != null, "An estimator reverts only within estimate().");
      reverted = machineOf(snapshot).parameters();
    }

    private void requireStarting() {
      checkState(
          !started,
          "Chains and snapshots are made in start(), so that a checkpoint can restore them.");
    }

    @Override
    public double uniform() {
      long key =
          Address.with(Address.with(plan.address(Purpose.ESTIMATOR), batch().update()), draws++);
      return ((key >>> 12) + 0.5) * 0x1p-52;
    }

    @Override
    public void recordExactly() {
      checkState(!isDoubled(), "A layer with a doubled input has no exact statistics.");
      if (exact == null) {
        exact = new ExactStatistics(machine.parameters(), team);
      }
      recorded(exact, exact::compute);
    }
  }
}
