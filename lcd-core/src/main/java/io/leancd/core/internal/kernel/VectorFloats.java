package io.leancd.core.internal.kernel;

import static io.leancd.core.internal.kernel.Species.FLOATS;
import static io.leancd.core.internal.kernel.Species.INTS;
import static io.leancd.core.internal.kernel.Species.LANES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/** {@link FloatKernels} on the Vector API. */
final class VectorFloats implements FloatKernels {
  static FloatKernels create() {
    return new VectorFloats();
  }

  @Override
  public void multiplyAdd(float factor, float[] x, float[] y, float[] out, int length) {
    for (int i = 0; i < length; i += LANES) {
      FloatVector.fromArray(FLOATS, x, i)
          .mul(factor)
          .add(FloatVector.fromArray(FLOATS, y, i))
          .intoArray(out, i);
    }
  }

  @Override
  public void multiplyAdd(float factor, int[] x, float[] y, float[] out, int length) {
    for (int i = 0; i < length; i += LANES) {
      FloatVector value =
          (FloatVector)
              IntVector.fromArray(INTS, x, i).convertShape(VectorOperators.I2F, FLOATS, 0);
      value.mul(factor).add(FloatVector.fromArray(FLOATS, y, i)).intoArray(out, i);
    }
  }

  @Override
  public void multiply(float[] x, float[] y, float[] out) {
    for (int i = 0; i < out.length; i += LANES) {
      FloatVector.fromArray(FLOATS, x, i)
          .mul(FloatVector.fromArray(FLOATS, y, i))
          .intoArray(out, i);
    }
  }

  @Override
  public void accumulate(float memory, float[] sum, float[] x) {
    for (int i = 0; i < x.length; i += LANES) {
      FloatVector next =
          FloatVector.fromArray(FLOATS, sum, i)
              .mul(memory)
              .add(FloatVector.fromArray(FLOATS, x, i));
      next = next.blend(FloatVector.zero(FLOATS), next.abs().lt(ScalarFloats.NEGLIGIBLE));
      next.intoArray(sum, i);
      next.intoArray(x, i);
    }
  }

  @Override
  public void accumulateSquares(float memory, float[] sum, float[] x) {
    for (int i = 0; i < x.length; i += LANES) {
      FloatVector value = FloatVector.fromArray(FLOATS, x, i);
      FloatVector next = FloatVector.fromArray(FLOATS, sum, i).mul(memory).add(value.mul(value));
      next.blend(FloatVector.zero(FLOATS), next.lt(ScalarFloats.NEGLIGIBLE)).intoArray(sum, i);
    }
  }

  @Override
  public void divideByRoot(float factor, float[] x, float share, float[] squares, float epsilon) {
    for (int i = 0; i < x.length; i += LANES) {
      FloatVector root = FloatVector.fromArray(FLOATS, squares, i).mul(share).sqrt();
      FloatVector.fromArray(FLOATS, x, i).mul(factor).div(root.add(epsilon)).intoArray(x, i);
    }
  }

  @Override
  public void subtractSigned(float[] amounts, float[] signs, float[] x) {
    for (int i = 0; i < x.length; i += LANES) {
      FloatVector sign = FloatVector.fromArray(FLOATS, signs, i);
      IntVector amount = FloatVector.fromArray(FLOATS, amounts, i).reinterpretAsInts();
      FloatVector signed =
          amount.or(sign.reinterpretAsInts().and(Integer.MIN_VALUE)).reinterpretAsFloats();
      FloatVector.fromArray(FLOATS, x, i)
          .sub(signed.blend(FloatVector.zero(FLOATS), sign.eq(0f)))
          .intoArray(x, i);
    }
  }

  @Override
  public float dot(float[] x, float[] y, int length, float[] partials) {
    for (int lane = 0; lane < DOT_LANES; lane += LANES) {
      FloatVector sum = FloatVector.zero(FLOATS);
      for (int i = lane; i < length; i += DOT_LANES) {
        sum = sum.add(FloatVector.fromArray(FLOATS, x, i).mul(FloatVector.fromArray(FLOATS, y, i)));
      }
      sum.intoArray(partials, lane);
    }
    return ScalarFloats.total(partials);
  }
}
