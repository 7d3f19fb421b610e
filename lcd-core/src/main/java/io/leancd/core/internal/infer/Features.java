package io.leancd.core.internal.infer;

import io.leancd.api.DataSet;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.likelihood.Conditional;
import io.leancd.core.internal.likelihood.GapSum;
import io.leancd.core.internal.model.PreparedModel;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.threads.Split;
import io.leancd.core.internal.units.ChainStates;
import io.leancd.core.internal.units.Layer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each row's hidden probabilities. */
public final class Features {
  private final InferenceJob job;
  private final DataSet data;
  private final int layer;
  private final Split split;
  private final List<PreparedModel.Recognition> blocks = new ArrayList<>();
  private final List<States> states = new ArrayList<>();
  private final float[][] latest;

  /** A target counts as a gap, since features that had seen the label would give it away. */
  public Features(InferenceJob job, DataSet given, int layer) {
    this.job = job;
    this.data = Gaps.unlabelled(job.fitting(given), job.visible());
    this.layer = layer;
    split =
        Split.of(
            Math.min(data.rows(), job.rowsAtOnce()),
            (double) job.visible().size() * job.model().bottom().hiddenSize() / Kernels.lanes(),
            job.team());
    latest = new float[split.chains()][];
    for (int block = 0; block < split.blocks(); block++) {
      blocks.add(job.prepared().recognition(split.capacity()));
      states.add(Layer.of(job.visible()).newStates(split.capacity(), data.isBinary()));
    }
  }

  public Stream<float[]> stream() {
    return job.stream(0, data.rows(), this::next);
  }

  private float[] next(int row) {
    if (row % latest.length == 0) {
      int count = Math.min(latest.length, data.rows() - row);
      job.team()
          .run(split.blocks(), split.threads(), (block, thread) -> recognise(block, row, count));
      job.sweep().progress("transforming", row + count, data.rows());
    }
    return latest[row % latest.length];
  }

  /** Does one block's share of the {@code count} rows from {@code first}. */
  private void recognise(int block, int first, int count) {
    int offset = split.first(block, count);
    int size = split.size(block, count);
    ChainStates.readRows(data, first + offset, size, states.get(block));
    float[][] summed = new float[size][];
    for (int row = 0; row < size && !data.isBinary(); row++) {
      summed[row] = withGapsSummedOut(states.get(block), row);
    }
    States means = blocks.get(block).means(states.get(block), layer);
    for (int row = 0; row < size; row++) {
      latest[offset + row] = summed[row] != null ? summed[row] : ChainStates.row(means, row);
    }
  }

  /**
   * An RBM's hidden probabilities for a row with gaps. Recognition is left a stack's rows, with
   * their gaps at mean field.
   */
  private float @Nullable [] withGapsSummedOut(States rows, int row) {
    if (!Gaps.in(rows.values()[row])) {
      return null;
    }
    Parameters bottom = job.prepared().bottom();
    float[] cells = ChainStates.row(rows, row);
    if (job.isStack()) {
      System.arraycopy(Conditional.atMeans(bottom, cells), 0, rows.values()[row], 0, cells.length);
      return null;
    }
    Arrays.fill(rows.values()[row], 0);
    return GapSum.of(bottom, cells, GapSum.keyOf(cells, job.options().seed())).hiddenMeans();
  }
}
