package io.leancd.core.internal.gibbs;

import io.leancd.api.Bits;
import io.leancd.api.spi.Projection;
import io.leancd.api.spi.RoundedWeights;
import io.leancd.api.spi.States;
import io.leancd.api.spi.Work;
import io.leancd.api.spi.Work.Count;
import io.leancd.core.internal.kernel.DenseSummer;
import io.leancd.core.internal.kernel.KernelCosts;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.kernel.RowLists;
import org.jspecify.annotations.Nullable;

/** The kernels as a sampler sees them, with one block's scratch space and counts. */
public final class BlockProjection implements Projection {
  private final Weights.Direction weights;
  private final int capacity;
  private final int padded;
  private final Work work = new Work();
  private final RowLists lists;
  private final float[] zeros;
  private @Nullable DenseSummer dense;
  private @Nullable ChosenOutputs chosenOutputs;

  public BlockProjection(Weights.Direction weights, int capacity) {
    this.weights = weights;
    this.capacity = capacity;
    this.padded = States.padded(weights.outputs());
    this.lists = new RowLists(capacity);
    this.zeros = new float[padded];
  }

  @Override
  public RoundedWeights weights() {
    return weights;
  }

  @Override
  public int capacity() {
    return capacity;
  }

  @Override
  public Work work() {
    return work;
  }

  @Override
  public void denseSums(States states, int[][] sums) {
    if (dense == null) {
      dense = new DenseSummer(weights.packed());
    }
    dense.sum(states, sums);
    countRows((long) states.chains() * weights.inputs());
  }

  @Override
  public void denseSums(States states, long[][] chosen, int[][] sums) {
    chosenOutputs().denseSums(states, chosen, sums);
  }

  @Override
  public void addRows(int chains, long[][] added, long[][] subtracted, int[][] sums) {
    countRows(weights.packed().addRows(chains, added, subtracted, sums, lists));
  }

  @Override
  public void addRows(long[] added, long[] subtracted, long[] chosen, int[] sums) {
    chosenOutputs().addRows(added, subtracted, chosen, sums);
  }

  @Override
  public boolean prefersRows(int rows, int dense, int partial, int flips) {
    return KernelCosts.rows(rows, weights.outputs())
        < KernelCosts.chosen(dense, weights.inputs(), false)
            + KernelCosts.chosenRows(partial, flips);
  }

  @Override
  public void product(States states, float[][] inputs) {
    weights.floats().product(states.values(), states.chains(), weights.inputs(), inputs);
    countRows((long) states.chains() * weights.inputs());
  }

  @Override
  public void product(States states, long[][] chosen, float[][] inputs) {
    chosenOutputs().product(states, chosen, inputs);
  }

  @Override
  public void toInputs(int[] sums, float[] inputs) {
    Kernels.FLOATS.multiplyAdd(weights.quantum(), sums, zeros, inputs, padded);
  }

  @Override
  public void exceed(int[] sums, float[] thresholds, long[] on) {
    Kernels.DRAWS.exceed(sums, weights.quantum(), thresholds, on, padded);
    Bits.trim(on, weights.outputs());
  }

  @Override
  public void exceed(float[] inputs, float[] thresholds, long[] on) {
    Kernels.DRAWS.exceed(inputs, thresholds, on, padded);
    Bits.trim(on, weights.outputs());
  }

  private void countRows(long rows) {
    work.add(Count.MULTIPLY_ADDS, rows * weights.outputs());
  }

  private ChosenOutputs chosenOutputs() {
    if (chosenOutputs == null) {
      chosenOutputs = new ChosenOutputs(weights, this);
    }
    return chosenOutputs;
  }
}
