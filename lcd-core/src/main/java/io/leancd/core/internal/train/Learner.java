package io.leancd.core.internal.train;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.spi.StepSizePolicy;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.MachineFactory;
import io.leancd.core.internal.gibbs.Rounding;
import io.leancd.core.internal.gradient.Phases;
import io.leancd.core.internal.gradient.SlopeProbe;
import io.leancd.core.internal.gradient.TargetSlope;
import io.leancd.core.internal.io.SavedState;
import io.leancd.core.internal.model.DeepMachine;
import io.leancd.core.internal.plan.StagePlan;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.rows.Epochs;
import io.leancd.core.internal.rows.Feed;
import io.leancd.core.internal.rows.UnitMeans;
import io.leancd.core.internal.stages.StageKeys;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.update.GradientTrace;
import io.leancd.core.internal.update.Updater;
import io.leancd.core.internal.update.Whitening;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/**
 * One stage in progress: for each batch it estimates the gradient, chooses a rate and moves. Each
 * weight matrix of a deep machine moves as an RBM's would, by the statistics of the layers it
 * joins.
 */
public final class Learner {
  private final StagePlan plan;
  private final Feed feed;
  private final Epochs epochs;
  private final DeepMachine deep;
  private final List<Machine> machines;
  private final Phases phases;
  private final RateChooser rates;
  private final WorkReport work;
  private final List<Updater> updaters = new ArrayList<>();
  private final Supplier<SlopeProbe> probe;
  private final Scales scales;
  private final Completion completion;
  private final Optional<TargetSlope> target;

  @Inject
  public Learner(
      StagePlan plan,
      Feed feed,
      Scales scales,
      UnitMeans means,
      Epochs epochs,
      DeepMachine deep,
      List<Machine> machines,
      MachineFactory factory,
      Phases phases,
      RateChooser rates,
      WorkReport work,
      ThreadTeam team) {
    this.plan = plan;
    this.feed = feed;
    this.epochs = epochs;
    this.deep = deep;
    this.machines = machines;
    this.phases = phases;
    this.rates = rates;
    this.work = work;
    this.scales = scales;
    completion =
        new Completion(
            deep, machines, means.values(), epochs.capacity(), plan.address(Purpose.GAPS), team);
    updaters.add(new Updater(plan.rule(), machines.get(0), means.values(), team));
    if (plan.rule().whitening() > 0 && !plan.stage().isJoint()) {
      updaters
          .get(0)
          .whitenBy(
              new Whitening(
                  plan.rule(),
                  plan.visible(),
                  plan.hidden().size(),
                  feed,
                  scales::inward,
                  means.values()));
    }
    target =
        plan.objective().predicts()
            ? Optional.of(new TargetSlope(feed, epochs.capacity(), machines.get(0), team))
            : Optional.empty();
    target.ifPresent(slope -> updaters.get(0).addSlope(slope, plan.objective().generativeWeight()));
    for (int layer = 1; layer < machines.size(); layer++) {
      updaters.add(new Updater(plan.rule(), machines.get(layer), updaters.get(layer - 1)));
    }
    probe =
        Suppliers.memoize(
            () ->
                new SlopeProbe(
                    plan,
                    feed,
                    epochs.batchSize(),
                    deep.layer(0),
                    updaters.get(0).direction(),
                    factory,
                    team));
  }

  /** The updates over which the rate is planned, unless a checkpoint has another plan. */
  public long plannedUpdates() {
    return (long) epochs.updatesPerEpoch() * plan.pace().plannedEpochs();
  }

  /** The share of the rate that is left after them. */
  public double finalShare() {
    return rates.finalShare();
  }

  /** Does one update. {@code horizon} is the number that the stage was first planned to have. */
  public void update(Batch batch, long horizon) {
    feed.review();
    machines.forEach(machine -> machine.sampling().review());
    Batch rows = scales.inward(batch);
    phases.estimate(completion.of(rows));
    if (phases.reverted().isPresent()) {
      updaters.get(0).revert(phases.reverted().get());
      rates.skip();
      return;
    }
    target.ifPresent(slope -> slope.estimate(completion.blindToLabels(rows)));
    Step step = new Step(batch.update(), horizon);
    float rate = rates.rate(step, phases.rateShare());
    scales.learn(phases.data(0), deep.layer(0), Math.min(1, rate / plan.baseRate()));
    for (int layer = 0; layer < updaters.size(); layer++) {
      if (step.directed) {
        updaters.get(layer).move(batch.update(), rate);
      } else {
        updaters.get(layer).update(phases.data(layer), phases.model(layer), batch.update(), rate);
      }
    }
    deep.gatherBiases();
  }

  /** Adds the figures of the epoch that has just ended. */
  void report(Map<String, Object> figures) {
    rates.report(figures);
    work.report(figures);
    Maps.filterValues(phases.endEpoch(), Double::isFinite).forEach(figures::putIfAbsent);
  }

  /** Names all that it keeps between updates. */
  void describe(SavedState saved) {
    for (int layer = 0; layer < updaters.size(); layer++) {
      updaters
          .get(layer)
          .describe(plan.stage().isJoint() ? saved.under(StageKeys.prefix(layer)) : saved);
    }
    if (plan.rescaled()) {
      saved.floats("sigma", scales.state());
    }
    phases.describe(saved);
    rates.describe(saved);
  }

  /** A copy of the model as it is now. */
  public Model model() {
    return scales.outward(
        deep.toModel()
            .withFittedSteps(phases.fittedSteps())
            .withLadder(phases.ladder())
            .withTrainingLogZ(logZ())
            .withEquilibrium(phases.equilibrium()));
  }

  /** Log Z of the model as it is now, if the trainer knows it. */
  OptionalDouble logZ() {
    return phases.logZ().stream().map(own -> own + scales.logVolume()).findFirst();
  }

  /** A word if the model as it is now cannot be sampled well. */
  public Optional<String> warning() {
    return deep.layers().stream().flatMap(layer -> Rounding.warning(layer).stream()).findFirst();
  }

  /**
   * An update as its policy sees it. Only one that looks ahead has the direction found before the
   * move.
   */
  private final class Step implements StepSizePolicy.Update {
    private final long index;
    private final long horizon;
    private boolean directed;
    private boolean probed;

    Step(long index, long horizon) {
      this.index = index;
      this.horizon = horizon;
    }

    @Override
    public long index() {
      return index;
    }

    @Override
    public long horizon() {
      return horizon;
    }

    @Override
    public int updatesPerEpoch() {
      return epochs.updatesPerEpoch();
    }

    @Override
    public double baseRate() {
      return plan.baseRate();
    }

    @Override
    public StepSizePolicy.Slope slope(double rate) {
      if (plan.stage().isJoint()) {
        throw new BadInputException(
            "The step size policy '%s' needs slopes, which joint training does not have; set joint.step-size to linear."
                .formatted(rates.name()));
      }
      if (target.isPresent()) {
        throw new BadInputException(
            "The step size policy '%s' follows the likelihood of whole rows; choose `step-size=linear`, or `objective=generative`."
                .formatted(rates.name()));
      }
      direct();
      if (!probed) {
        probe.get().directionChanged();
        probed = true;
      }
      // On the direction's own rows even pure noise has a slope, and a search would fit that noise.
      return probe
          .get()
          .at((float) rate, completion.forProbing(scales.inward(epochs.following(index))));
    }

    @Override
    public double gradientNorm() {
      return Math.sqrt(total(GradientTrace::squaredNorm));
    }

    @Override
    public double gradientDotLast() {
      return total(GradientTrace::dotLast);
    }

    private double total(ToDoubleFunction<GradientTrace> part) {
      direct();
      return updaters.stream().map(Updater::gradient).mapToDouble(part).reduce(0, Double::sum);
    }

    private void direct() {
      for (int layer = 0; layer < updaters.size() && !directed; layer++) {
        updaters.get(layer).direct(phases.data(layer), phases.model(layer), index);
      }
      directed = true;
    }
  }
}
