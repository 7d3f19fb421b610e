package io.leancd.core.internal.update;

import com.google.common.math.Stats;
import com.google.common.primitives.Ints;
import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.kernel.FloatKernels;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.Feed;
import io.leancd.core.internal.rows.PrincipalAxes;
import io.leancd.core.internal.rows.RowMeans;
import io.leancd.core.internal.rows.StandIns;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Shortens the direction along the rows' first principal axes, as if none had more variance than
 * the next one. The likelihood curves far more steeply along those than elsewhere, so without this
 * they bound the rate, and the first one takes all hidden units before the second has any. The
 * points at which the gradient vanishes stay where they are.
 */
public final class Whitening {
  /**
   * An axis of no more variance, in units of a state, bounds no usual rate under so many hidden
   * units.
   */
  private static final double HARMLESS_VARIANCE = 4;

  private static final double FEW_HIDDEN = 16;

  private static final int MOST_ROWS = 2000;
  private static final int MOST_CELLS = 1 << 22;

  private final List<float[]> axes = new ArrayList<>();

  /** For each axis, the share of the direction along it that is taken out. */
  private final List<Float> cuts = new ArrayList<>();

  /** What the hidden biases were centred about. */
  private final double[] offsets;

  /** {@code inward} turns one of the feed's rows into the stage's, whose units have these means. */
  public Whitening(
      UpdateRule rule,
      Units units,
      int hidden,
      Feed feed,
      Consumer<float[]> inward,
      double[] means) {
    offsets = rule.visibleOffsets(means);
    int count = Ints.min(feed.epochRows(), MOST_ROWS, Math.max(1, MOST_CELLS / feed.units()));
    DataSet rows =
        feed.select(RowMeans.sample(feed.data(), count, Address.of(0, Purpose.CLUSTERING, 1)));
    float[][] points = new float[count][States.padded(feed.units())];
    StandIns standIns = new StandIns(units, means);
    for (int row = 0; row < count; row++) {
      rows.copyValues(row, points[row]);
      inward.accept(points[row]);
      standIns.fill(points[row], Address.with(0, row));
    }
    PrincipalAxes found = new PrincipalAxes(points, rule.whitening() + 1);
    double[] variances =
        IntStream.range(0, found.size())
            .mapToDouble(axis -> Stats.of(found.coordinates(axis, points)).populationVariance())
            .toArray();
    // Hidden units that move together steepen every axis.
    double harmless = HARMLESS_VARIANCE * Math.sqrt(Math.min(1, FEW_HIDDEN / hidden));
    double scale = VisibleLayer.of(units).scale();

    double level =
        Math.max(
            harmless * scale * scale,
            variances.length > rule.whitening() ? variances[rule.whitening()] : 0);
    for (int axis = 0; axis < variances.length && variances[axis] > level; axis++) {
      axes.add(found.axis(axis));
      cuts.add((float) (1 - level / variances[axis]));
    }
  }

  /**
   * {@code upwardGain} is the factor by which centring took the weights' direction to the hidden
   * biases.
   */
  void apply(Parameters direction, float upwardGain) {
    float[][] weights = direction.weights();
    float[] along = new float[direction.hiddenBias().length];
    float[] partials = new float[FloatKernels.DOT_LANES];
    for (int index = 0; index < axes.size(); index++) {
      float[] axis = axes.get(index);
      float cut = cuts.get(index);
      Arrays.fill(along, 0);
      double offset = 0;
      for (int unit = 0; unit < weights.length; unit++) {
        add(axis[unit], weights[unit], along);
        offset += axis[unit] * offsets[unit];
      }
      for (int unit = 0; unit < weights.length; unit++) {
        add(-cut * axis[unit], along, weights[unit]);
      }
      add(
          -cut * Kernels.FLOATS.dot(axis, direction.visibleBias(), axis.length, partials),
          axis,
          direction.visibleBias());
      add((float) (upwardGain * cut * offset), along, direction.hiddenBias());
    }
  }

  private static void add(float factor, float[] values, float[] to) {
    Kernels.FLOATS.multiplyAdd(factor, values, to, to, to.length);
  }
}
