package io.leancd.core.internal.infer;

import io.leancd.api.DataSet;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.likelihood.Conditional;
import io.leancd.core.internal.likelihood.GapSum;
import io.leancd.core.internal.model.PreparedModel;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.units.ChainStates;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each row's hidden probabilities. */
public final class Features {
  private final InferenceJob job;
  private final DataSet data;
  private final int layer;

  /** A target counts as a gap, since features that had seen the label would give it away. */
  public Features(InferenceJob job, DataSet given, int layer) {
    this.job = job;
    this.data = Gaps.unlabelled(job.fitting(given), job.visible());
    this.layer = layer;
  }

  public Stream<float[]> stream() {
    return rows().stream();
  }

  public void forEach(ObjIntConsumer<float[]> features) {
    rows().forEach(features);
  }

  private RowByRow rows() {
    return new RowByRow(job, "transforming", data.rows(), this::block);
  }

  private RowByRow.Block block(int capacity) {
    PreparedModel.Recognition recognition = job.prepared().recognition(capacity);
    States states = VisibleLayer.of(job.visible()).newStates(capacity, data.isBinary());
    float[][] summed = new float[capacity][];
    float[] own = new float[job.model().layers().get(layer).hiddenSize()];
    return (first, count, features) -> {
      ChainStates.readRows(data, first, count, states);
      for (int row = 0; row < count && !data.isBinary(); row++) {
        summed[row] = withGapsSummedOut(states, row);
      }
      States means = recognition.means(states, layer);
      for (int row = 0; row < count; row++) {
        ChainStates.write(means, row, own);
        features.accept(summed[row] != null ? summed[row] : own, first + row);
      }
    };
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
