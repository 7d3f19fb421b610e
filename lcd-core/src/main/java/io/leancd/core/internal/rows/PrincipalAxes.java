package io.leancd.core.internal.rows;

import io.leancd.core.internal.kernel.FloatKernels;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The directions in which some rows vary most, along which clusters show. For one thread. */
public final class PrincipalAxes {
  /**
   * Where this many leave a direction unsettled, those that compete with it vary nearly as much.
   */
  private static final int ITERATIONS = 12;

  private final float[] mean;
  private final float[] centred;
  private final float[] partials = new float[FloatKernels.DOT_LANES];
  private final List<float[]> axes = new ArrayList<>();

  /**
   * Finds at most so many in padded rows, by power iteration; fewer if the rows vary in no more.
   */
  public PrincipalAxes(float[][] rows, int most) {
    mean = new float[rows[0].length];
    centred = new float[mean.length];
    for (float[] row : rows) {
      Kernels.FLOATS.multiplyAdd(1f / rows.length, row, mean, mean, mean.length);
    }
    double widest = 0;
    while (axes.size() < most) {
      float[] axis = new float[mean.length];
      Address.normals(Address.of(0, Purpose.CHECK, axes.size()), axis);
      double variance = 0;
      for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        axis = timesCovariance(rows, axis);
        variance = orthonormalise(axis);
      }
      widest = Math.max(widest, variance);
      if (!(variance > 1e-5 * widest + 1e-10)) {
        return;
      }
      axes.add(axis);
    }
  }

  private float[] timesCovariance(float[][] rows, float[] axis) {
    float[] product = new float[mean.length];
    for (float[] row : rows) {
      Kernels.FLOATS.multiplyAdd(
          along(axis, row) / rows.length, centred, product, product, product.length);
    }
    return product;
  }

  /** Returns the length that was left beside the earlier axes. */
  private double orthonormalise(float[] axis) {
    for (float[] earlier : axes) {
      Kernels.FLOATS.multiplyAdd(-dot(axis, earlier), earlier, axis, axis, axis.length);
    }
    float length = (float) Math.sqrt(dot(axis, axis));
    for (int unit = 0; unit < axis.length; unit++) {
      axis[unit] /= length;
    }
    return length;
  }

  /** Leaves the row less the mean in {@link #centred}. */
  private float along(float[] axis, float[] row) {
    Kernels.FLOATS.multiplyAdd(-1, mean, row, centred, centred.length);
    return dot(axis, centred);
  }

  private float dot(float[] first, float[] second) {
    return Kernels.FLOATS.dot(first, second, first.length, partials);
  }

  /** Padded, and of length 1. */
  public float[] axis(int axis) {
    return axes.get(axis).clone();
  }

  public int size() {
    return axes.size();
  }

  /** Each padded row's coordinate on an axis, counted from 0. */
  public double[] coordinates(int axis, float[][] rows) {
    return Arrays.stream(rows).mapToDouble(row -> along(axes.get(axis), row)).toArray();
  }
}
