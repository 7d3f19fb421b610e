package io.leancd.core.internal.kernel;

import static io.leancd.core.internal.kernel.Species.FLOATS;
import static io.leancd.core.internal.kernel.Species.INTS;
import static io.leancd.core.internal.kernel.Species.LANES;
import static io.leancd.core.internal.kernel.SumKernels.LEAD;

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

  @Override
  public void product(
      float[] panel, int rows, float[][] states, int first, int last, float[][] out, int at) {
    for (int j = 0; j < PANEL; j += 2 * LANES) {
      productOfTwoVectors(panel, j, rows, states, first, last, out, at + j);
    }
  }

  private static void productOfTwoVectors(
      float[] panel,
      int j,
      int rows,
      float[][] states,
      int first,
      int last,
      float[][] out,
      int at) {
    // A short last group does its last chain again.
    int second = Math.min(first + 1, last);
    int third = Math.min(first + 2, last);
    int fourth = Math.min(first + 3, last);
    float[] states0 = states[first];
    float[] states1 = states[second];
    float[] states2 = states[third];
    float[] states3 = states[fourth];
    FloatVector left0 = FloatVector.zero(FLOATS);
    FloatVector left1 = left0;
    FloatVector left2 = left0;
    FloatVector left3 = left0;
    FloatVector right0 = left0;
    FloatVector right1 = left0;
    FloatVector right2 = left0;
    FloatVector right3 = left0;
    for (int row = 0; row < rows; row++) {
      FloatVector left = FloatVector.fromArray(FLOATS, panel, LEAD + row * PANEL + j);
      FloatVector right = FloatVector.fromArray(FLOATS, panel, LEAD + row * PANEL + j + LANES);
      FloatVector s0 = FloatVector.broadcast(FLOATS, states0[row]);
      FloatVector s1 = FloatVector.broadcast(FLOATS, states1[row]);
      FloatVector s2 = FloatVector.broadcast(FLOATS, states2[row]);
      FloatVector s3 = FloatVector.broadcast(FLOATS, states3[row]);
      left0 = left0.add(left.mul(s0));
      right0 = right0.add(right.mul(s0));
      left1 = left1.add(left.mul(s1));
      right1 = right1.add(right.mul(s1));
      left2 = left2.add(left.mul(s2));
      right2 = right2.add(right.mul(s2));
      left3 = left3.add(left.mul(s3));
      right3 = right3.add(right.mul(s3));
    }
    left0.intoArray(out[first], at);
    left1.intoArray(out[second], at);
    left2.intoArray(out[third], at);
    left3.intoArray(out[fourth], at);
    right0.intoArray(out[first], at + LANES);
    right1.intoArray(out[second], at + LANES);
    right2.intoArray(out[third], at + LANES);
    right3.intoArray(out[fourth], at + LANES);
  }

  @Override
  public void sparseProduct(
      float[] panel, int[] rows, float[] states, int count, float[] out, int at) {
    for (int j = 0; j < PANEL; j += 2 * LANES) {
      FloatVector left = FloatVector.zero(FLOATS);
      FloatVector right = left;
      for (int place = 0; place < count; place++) {
        int from = LEAD + rows[place] * PANEL + j;
        FloatVector state = FloatVector.broadcast(FLOATS, states[place]);
        left = left.add(FloatVector.fromArray(FLOATS, panel, from).mul(state));
        right = right.add(FloatVector.fromArray(FLOATS, panel, from + LANES).mul(state));
      }
      left.intoArray(out, at + j);
      right.intoArray(out, at + j + LANES);
    }
  }
}
