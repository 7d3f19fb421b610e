package io.leancd.core.internal.train;

import com.google.common.base.Suppliers;
import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.core.internal.gibbs.Chains;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.gibbs.Start;
import io.leancd.core.internal.likelihood.GapSum;
import io.leancd.core.internal.model.DeepMachine;
import io.leancd.core.internal.model.ModelChains;
import io.leancd.core.internal.model.PreparedModel;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.rows.Feed;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.rows.JoinedRows;
import io.leancd.core.internal.rows.StandIns;
import io.leancd.core.internal.threads.Split;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.units.ChainStates;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Draws a batch's gaps from the model, by chains in which the known cells are held. The gradient of
 * the known cells' likelihood is the mean, over such draws, of that of whole rows.
 *
 * <p>Only rows with gaps get chains. Those are numbered in the batch's order, so the threads decide
 * nothing.
 */
public final class Completion {
  private static final int STEPS = 10;

  private final Parameters bottom;
  private final Units units;
  private final StandIns standIns;
  private final long address;
  private final ThreadTeam team;
  private final Split split;
  private final Supplier<List<ModelChains>> blocks;

  /**
   * On live machines, for batches of at most {@code capacity} rows whose units have these means.
   */
  public Completion(
      DeepMachine deep,
      List<Machine> machines,
      double[] means,
      int capacity,
      long address,
      ThreadTeam team) {
    this.address = address;
    this.team = team;
    bottom = deep.layer(0);
    units = bottom.visible();
    standIns = new StandIns(units, means);
    split =
        Split.of(
            capacity, STEPS * machines.stream().mapToDouble(Machine::cyclesPerStep).sum(), team);
    blocks =
        Suppliers.memoize(
            () ->
                Stream.generate(
                        () ->
                            PreparedModel.inTraining(deep, 1).chains(machines, split.capacity(), 1))
                    .limit(split.blocks())
                    .toList());
  }

  /** The batch without gaps. */
  Batch of(Batch batch) {
    return completed(batch, 0, UnaryOperator.identity(), Gaps::in);
  }

  /** The same for rows that only show a step size its slope. */
  Batch forProbing(Batch batch) {
    return completed(batch, 1, UnaryOperator.identity(), Gaps::in);
  }

  /**
   * For learning to predict: the draws do not know the label, which they would give away. A row
   * without one gets zeros for it.
   */
  Batch blindToLabels(Batch batch) {
    if (!batch.hasGaps()) {
      return batch;
    }
    int inputs = units.size() - units.classes();
    Batch blind =
        completed(
            batch,
            2,
            cells -> Gaps.hideLabel(cells, units),
            cells -> Gaps.amongFirst(cells, inputs));
    float[][] rows = new float[batch.size()][];
    for (int place = 0; place < rows.length; place++) {
      rows[place] = blind.cells(place);
      Arrays.fill(rows[place], inputs, units.size(), 0);
      int label = Gaps.label(batch.cells(place), units);
      if (label >= 0) {
        rows[place][inputs + label] = 1;
      }
    }
    return batchOf(rows, batch.update());
  }

  /** A copy of all rows of a feed, without gaps. */
  public DataSet ofAll(Feed feed) {
    DataSet data = feed.data();
    List<DataSet> parts = new ArrayList<>();
    for (int first = 0; first < data.rows(); first += split.chains()) {
      parts.add(
          completed(
                  feed.batch(
                      IntStream.range(first, Math.min(data.rows(), first + split.chains()))
                          .toArray(),
                      first),
                  3,
                  UnaryOperator.identity(),
                  Gaps::in)
              .rows());
    }
    return new JoinedRows(parts)
        .withWeights(IntStream.range(0, data.rows()).mapToDouble(data::weight).toArray());
  }

  private Batch completed(
      Batch batch, int use, UnaryOperator<float[]> shown, Predicate<float[]> needsChain) {
    if (!batch.hasGaps()) {
      return batch;
    }
    float[][] rows =
        IntStream.range(0, batch.size()).mapToObj(batch::cells).map(shown).toArray(float[][]::new);
    float[][] gapped = Arrays.stream(rows).filter(needsChain).toArray(float[][]::new);
    if (gapped.length > 0) {
      long key = Address.with(Address.with(address, use), batch.update());
      Start start =
          new Start(
              DataSet.of(gapped),
              chain -> chain,
              Optional.of(Bits.all(units.size())),
              Optional.of(
                  chain -> guess(gapped[chain], Address.with(Address.with(key, -2), chain))));
      List<ModelChains> chains = blocks.get();
      team.run(
          split.blocks(),
          Math.min(
              split.threads(),
              team.threadsFor(gapped.length * STEPS * Machine.cyclesPerStep(bottom))),
          (block, thread) -> {
            chains
                .get(block)
                .place(split.first(block, gapped.length), split.size(block, gapped.length));
            if (chains.get(block).bottom().size() > 0) {
              run(chains.get(block), start, key, gapped);
            }
          });
    }
    return batchOf(rows, batch.update());
  }

  private static Batch batchOf(float[][] rows, long update) {
    return new Batch(DataSet.of(rows), IntStream.range(0, rows.length).toArray(), update);
  }

  /**
   * Chains hardly cross between classes, so a missing label begins at a draw given the other cells.
   */
  private float[] guess(float[] cells, long key) {
    float[] guess = cells.clone();
    standIns.fill(guess, key);
    if (units.classes() > 0 && Float.isNaN(cells[cells.length - 1])) {
      float[] label = GapSum.of(bottom, Gaps.hideLabel(guess, units), Address.with(key, -1)).draw();
      System.arraycopy(label, 0, guess, guess.length - label.length, label.length);
    }
    return guess;
  }

  /** Fills the gaps of a block's rows. */
  private void run(ModelChains chains, Start start, long key, float[][] rows) {
    Chains lowest = chains.bottom();
    start.apply(lowest, Address.with(key, -1));
    chains.begin(Address.with(key, 0));
    for (int step = 1; step < STEPS; step++) {
      team.heedStop();
      chains.step(Address.with(key, step));
    }
    lowest.drawVisible(Address.with(key, STEPS));
    float[] drawn = new float[units.size()];
    for (int chain = 0; chain < lowest.size(); chain++) {
      ChainStates.write(lowest.visible(), chain, drawn);
      float[] row = rows[lowest.first() + chain];
      for (int unit = 0; unit < row.length; unit++) {
        row[unit] = Float.isNaN(row[unit]) ? drawn[unit] : row[unit];
      }
    }
  }
}
