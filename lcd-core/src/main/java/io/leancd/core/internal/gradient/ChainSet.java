package io.leancd.core.internal.gradient;

import static com.google.common.base.Preconditions.checkArgument;

import io.leancd.api.spi.GibbsChains;
import io.leancd.api.spi.Snapshot;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Chains;
import io.leancd.core.internal.gibbs.HalfStepDriver;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.io.SavedState;
import io.leancd.core.internal.kernel.UnitHash;
import io.leancd.core.internal.likelihood.Population;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.statistics.SampleStatistics;
import io.leancd.core.internal.threads.Split;
import io.leancd.core.internal.units.ChainStates;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The engine's {@link GibbsChains}. What is asked of them is queued until a result is needed, so
 * that a thread does all of it to a block in one visit.
 *
 * <p>A step ends with the visible layer. The hidden one is drawn when the next step needs it, or
 * else at the end of the update, so that swaps and records can come between.
 */
final class ChainSet implements GibbsChains {
  private final LayerPhases layer;
  private final int number;
  private final List<ChainBlock> blocks;
  private final Split split;
  private final boolean persistent;
  private final States spare;
  private final List<IntConsumer> queued = new ArrayList<>();
  private final IdentityHashMap<Machine, List<HalfStepDriver>> underSnapshots =
      new IdentityHashMap<>();
  private @Nullable SampleStatistics statistics;
  private int size;
  private float temperature = 1;

  /** The Gibbs steps so far in this update. */
  private long done;

  private boolean hiddenIsDue;

  /** Whether the visible states are the batch's rows, of which no copy was made yet. */
  private boolean atRows;

  /** {@code number} tells the draws of this set from those of the layer's others. */
  ChainSet(
      LayerPhases layer,
      int number,
      List<ChainBlock> blocks,
      Split split,
      boolean persistent,
      int size) {
    this.layer = layer;
    this.number = number;
    this.blocks = blocks;
    this.split = split;
    this.persistent = persistent;
    this.size = size;
    spare = blocks.get(0).chains().visibleLayer().newStates(1);
  }

  /** Called after the batch was recorded. */
  void beginUpdate() {
    done = 0;
    for (int block = 0; block < blocks.size(); block++) {
      blocks.get(block).changed(persistent ? null : layer.data().inputs(block));
    }
    hiddenIsDue = !persistent;
    atRows = !persistent;
    if (!persistent) {
      size = layer.batch().size();
      temperature = 1;
      blocks.forEach(block -> block.chains().setTemperature(1));
    } else if (layer.batch().update() == 0) {
      restart();
      for (int chain = 0; layer.plan().warm() && chain < size; chain++) {
        restartAtRow(chain);
      }
    }
  }

  /** Called after the weights have changed, if the chains are read before the next update. */
  void forgetInputs() {
    blocks.forEach(block -> block.changed(null));
  }

  /** Called before the weights change. */
  void endUpdate() {
    if (persistent) {
      drawHiddenIfDue();
    }
    flush();
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public void step(int steps, double wanted) {
    checkArgument(steps >= 1, "Chains take at least 1 step, not %s.", steps);
    float next = checked(wanted);
    if (next != temperature) {
      temperature = next;
      hiddenIsDue = true;
      queued.add(block -> chains(block).setTemperature(next));
    }
    drawHiddenIfDue();
    long key = key(Purpose.TRAINING_CHAIN);
    long before = done;
    change(block -> chains(block).run(key, before, steps, layer.team()));
    done += steps;
  }

  @Override
  public void restart() {
    long first = key(Purpose.CHAIN_START);
    long key = done == 0 ? first : Address.with(first, -done);
    change(
        block -> {
          chains(block).restart();
          chains(block).drawNoise(key);
        });
  }

  @Override
  public void restartAtHiddenNoise() {
    long key = Address.with(key(Purpose.PROBE), done);
    change(
        block -> {
          chains(block).restart();
          chains(block).scatter(key);
        });
  }

  @Override
  public double[] climb(int steps) {
    checkArgument(steps >= 1, "Chains take at least 1 step, not %s.", steps);
    Population ends = layer.climb(size, steps, Address.with(key(Purpose.TEMPERING), done++));
    change(
        block -> {
          chains(block).restart();
          ChainStates.readRows(
              ends.rows(), chains(block).first(), chains(block).size(), chains(block).visible());
        });
    return ends.logZs();
  }

  @Override
  public void restartAtRow(int chain) {
    drawHiddenIfDue();
    int block = settledBlockOf(chain);
    Chains own = chains(block);
    long key = Address.with(key(Purpose.CHAIN_RENEWAL), chain);
    DataPhase data = layer.data();
    int rows = layer.batch().size();
    int row = (int) ((double) rows * UnitHash.uniform(Address.with(key, 0), 0));
    int from = data.split().blockOf(row, rows);
    int place = row - data.split().first(from, rows);
    ChainStates.copy(data.rows(from), place, own.visible(), chain - own.first());
    blocks.get(block).changed(null);
    own.hiddenLayer()
        .drawChain(
            data.inputs(from)[place],
            own.hiddenField(),
            Address.with(key, 1),
            own.hidden(),
            chain - own.first());
  }

  @Override
  public double[] freeEnergies(double wanted) {
    return freeEnergies(layer.machine(), block -> blocks.get(block).inputs(), checked(wanted));
  }

  @Override
  public double[] freeEnergies(Snapshot snapshot) {
    Machine machine = layer.machineOf(snapshot);
    List<HalfStepDriver> drivers =
        underSnapshots.computeIfAbsent(
            machine,
            own -> blocks.stream().map(block -> own.newUpwardDriver(split.capacity())).toList());
    return freeEnergies(machine, block -> drivers.get(block).inputs(chains(block).visible()), 1);
  }

  private double[] freeEnergies(Machine machine, IntFunction<float[][]> inputs, float at) {
    double[] energies = new double[size];
    copyRowsIfDue();
    queued.add(block -> blocks.get(block).freeEnergies(machine, inputs.apply(block), at, energies));
    flush();
    return energies;
  }

  @Override
  public void swap(int chain, GibbsChains other, int otherChain) {
    ChainSet others = ofThisLayer(other);
    ChainBlock own = blocks.get(settledBlockOf(chain));
    ChainBlock theirs = others.blocks.get(others.settledBlockOf(otherChain));
    own.swap(chain - own.chains().first(), theirs, otherChain - theirs.chains().first(), spare);
    hiddenIsDue = true;
    others.hiddenIsDue = true;
  }

  @Override
  public void copy(int chain, GibbsChains from, int fromChain) {
    ChainSet others = ofThisLayer(from);
    ChainBlock source = others.blocks.get(others.settledBlockOf(fromChain));
    Chains theirs = source.chains();
    int block = settledBlockOf(chain);

    blocks.get(block).copy(chain - chains(block).first(), source, fromChain - theirs.first());
    hiddenIsDue = true;
  }

  private ChainSet ofThisLayer(GibbsChains other) {
    checkArgument(
        other instanceof ChainSet set && set.layer == layer,
        "Only chains of one layer can swap or copy.");
    return (ChainSet) other;
  }

  @Override
  public double[] logMasses() {
    double[] masses = new double[size];
    copyRowsIfDue();
    queued.add(block -> blocks.get(block).logMasses(layer.machine().parameters(), masses));
    flush();
    return masses;
  }

  @Override
  public float[] hiddenMeans(int chain) {
    ChainBlock own = blocks.get(settledBlockOf(chain));
    return Arrays.copyOf(
        own.moments(own.inputs(), chain - own.chains().first()).means(),
        own.chains().hidden().units());
  }

  @Override
  public float[] visible(int chain) {
    Chains own = chains(settledBlockOf(chain));
    return ChainStates.row(own.visible(), chain - own.first());
  }

  @Override
  public void record() {
    if (statistics == null) {
      statistics =
          SampleStatistics.of(spare.isReal(), split.chains(), layer.machine().parameters());
    }
    SampleStatistics into = statistics;
    layer.recorded(into, into::end);
    into.begin(size);
    copyRowsIfDue();
    queued.add(
        block ->
            blocks.get(block).record(chains(block).visible(), blocks.get(block).inputs(), into));
  }

  /** Queues a change of the visible states. */
  private void change(IntConsumer work) {
    queued.add(work.andThen(block -> blocks.get(block).changed(null)));
    hiddenIsDue = true;
    atRows = false;
  }

  private void drawHiddenIfDue() {
    if (hiddenIsDue) {
      long key = Address.with(key(Purpose.TRAINING_CHAIN), 2 * done);
      queued.add(block -> blocks.get(block).drawHidden(key));
      hiddenIsDue = false;
    }
  }

  private void copyRowsIfDue() {
    if (atRows) {
      atRows = false;
      queued.add(
          block -> {
            for (int chain = 0; chain < chains(block).size(); chain++) {
              ChainStates.copy(layer.data().rows(block), chain, chains(block).visible(), chain);
            }
            blocks.get(block).changed(null);
          });
    }
  }

  /** The block of a chain, once all that was asked for is done. */
  private int settledBlockOf(int chain) {
    copyRowsIfDue();
    flush();
    return split.blockOf(Objects.checkIndex(chain, size), size);
  }

  void flush() {
    if (!queued.isEmpty()) {
      layer
          .team()
          .run(
              blocks.size(),
              split.threads(),
              (block, thread) -> queued.forEach(work -> work.accept(block)));
      queued.clear();
    }
  }

  private Chains chains(int block) {
    return blocks.get(block).chains();
  }

  private long key(Purpose purpose) {
    long address = layer.plan().address(purpose);
    return Address.with(
        number == 0 ? address : Address.with(address, -number), layer.batch().update());
  }

  private static float checked(double temperature) {
    checkArgument(
        temperature >= 1e-6 && temperature <= 1e30,
        "A temperature is from 1e-6 to 1e30, not %s.",
        temperature);
    return (float) temperature;
  }

  /**
   * Checkpoints of release 0.1 have only the hidden states, which were all that its trainers
   * needed.
   */
  void describe(SavedState saved) {
    if (!persistent) {
      return;
    }
    String name = number == 0 ? "chains" : "chains_" + number;
    saved.states(name, blocks.stream().map(block -> block.chains().hidden()).toList());
    if (!saved.lacks(name + ".visible")) {
      saved.states(
          name + ".visible", blocks.stream().map(block -> block.chains().visible()).toList());
      temperature = (float) saved.doubles(name + ".temperature", temperature)[0];
      blocks.forEach(block -> block.chains().setTemperature(temperature));
    }
  }
}
