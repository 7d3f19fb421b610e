package io.leancd.core.internal.kernel;

import static io.leancd.core.internal.kernel.Species.FLOATS;
import static io.leancd.core.internal.kernel.Species.LANES;

import jdk.incubator.vector.FloatVector;

/** {@link Softplus.Lanes} on the Vector API: operation for operation, {@link ScalarSoftplus}. */
final class VectorSoftplus implements Softplus.Lanes {
  static Softplus.Lanes create() {
    return new VectorSoftplus();
  }

  @Override
  public void sumPositive(float[] x, int from, int to, float[] partials) {
    for (int lane = 0; lane < Softplus.PARTIALS; lane += LANES) {
      FloatVector sum = FloatVector.zero(FLOATS);
      for (int i = from + lane; i < to; i += Softplus.PARTIALS) {
        FloatVector value = FloatVector.fromArray(FLOATS, x, i);
        FloatVector magnitude = value.abs();
        sum = sum.add(value.add(magnitude));
        magnitude.neg().intoArray(x, i);
      }
      sum.intoArray(partials, lane);
    }
  }

  @Override
  public void multiplyOnePlus(float[] x, int from, int to, float[] partials) {
    for (int lane = 0; lane < Softplus.PARTIALS; lane += LANES) {
      FloatVector product = FloatVector.broadcast(FLOATS, 1f);
      for (int i = from + lane; i < to; i += Softplus.PARTIALS) {
        product = product.mul(FloatVector.fromArray(FLOATS, x, i).add(1f));
      }
      product.intoArray(partials, lane);
    }
  }
}
