package io.leancd.core.internal.kernel;

import static io.leancd.core.internal.kernel.Species.FLOATS;
import static io.leancd.core.internal.kernel.Species.LANES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/** {@link TailKernels} on the Vector API: operation for operation, {@link ScalarTails}. */
final class VectorTails implements TailKernels {
  static TailKernels create() {
    return new VectorTails();
  }

  @Override
  public void moments(
      float[] cuts, float[] heights, float[] masses, float[] means, float[] variances) {
    fit(cuts, variances);
    FloatVector one = FloatVector.broadcast(FLOATS, 1f);
    for (int i = 0; i < cuts.length; i += LANES) {
      FloatVector cut = FloatVector.fromArray(FLOATS, cuts, i);
      FloatVector height = FloatVector.fromArray(FLOATS, heights, i);
      FloatVector f = FloatVector.fromArray(FLOATS, variances, i);
      FloatVector a = cut.abs();
      FloatVector excess = one.div(a.add(f));
      FloatVector mills = one.div(a.add(excess));
      FloatVector mass =
          FloatVector.broadcast(FLOATS, ScalarTails.ROOT_TWO_PI).sub(mills.mul(height));
      FloatVector hazard = height.div(mass);
      FloatVector mean = hazard.add(a);
      VectorMask<Float> negative = cut.lt(0f);
      mills.blend(mass, negative).intoArray(masses, i);
      excess.blend(mean, negative).intoArray(means, i);
      f.sub(excess).mul(excess).blend(one.sub(hazard.mul(mean)), negative).intoArray(variances, i);
    }
  }

  private static void fit(float[] cuts, float[] out) {
    for (int i = 0; i < cuts.length; i += LANES) {
      FloatVector c = FloatVector.fromArray(FLOATS, cuts, i).abs().min(ScalarTails.FARTHEST);
      FloatVector top =
          c.mul(ScalarTails.TOP_4).add(ScalarTails.TOP_3).mul(c).add(ScalarTails.TOP_2);
      top = top.mul(c).add(ScalarTails.TOP_1).mul(c).add(ScalarTails.TOP_0);
      FloatVector bottom =
          c.mul(ScalarTails.BOTTOM_5).add(ScalarTails.BOTTOM_4).mul(c).add(ScalarTails.BOTTOM_3);
      bottom =
          bottom.mul(c).add(ScalarTails.BOTTOM_2).mul(c).add(ScalarTails.BOTTOM_1).mul(c).add(1f);
      top.div(bottom).intoArray(out, i);
    }
  }
}
