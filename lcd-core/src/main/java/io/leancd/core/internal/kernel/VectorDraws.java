package io.leancd.core.internal.kernel;

import static io.leancd.core.internal.kernel.Species.FLOATS;
import static io.leancd.core.internal.kernel.Species.INTS;
import static io.leancd.core.internal.kernel.Species.LANES;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.MIN;
import static jdk.incubator.vector.VectorOperators.OR;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;

/** {@link DrawKernels} on the Vector API: operation for operation, {@link ScalarDraws}. */
final class VectorDraws implements DrawKernels {
  private static final int[] WEYL_STEPS =
      IntStream.range(0, LANES).map(lane -> lane * UnitHash.WEYL).toArray();

  /** Bit i, read as a float. JDK 17 has no fast way from a mask to its bits, but it can blend. */
  private static final float[] BIT = new float[Integer.SIZE];

  /** The number i, likewise. */
  private static final float[] LANE = new float[Integer.SIZE];

  private static final float NO_LANE = Float.intBitsToFloat(1 << 30);

  static {
    for (int i = 0; i < BIT.length; i++) {
      BIT[i] = Float.intBitsToFloat(1 << i);
      LANE[i] = Float.intBitsToFloat(i);
    }
  }

  static DrawKernels create() {
    return new VectorDraws();
  }

  // Two short loops overlap their iterations far better than one long one.
  @Override
  public void logits(long key, float[] out, int length) {
    numerators(key, out, length);
    logRatios(out, UnitHash.DENOMINATOR, 1, length);
  }

  @Override
  public void uniforms(long key, float[] out, int length) {
    numerators(key, out, length);
    for (int i = 0; i < length; i += LANES) {
      FloatVector.fromArray(FLOATS, out, i).mul(1 / UnitHash.DENOMINATOR).intoArray(out, i);
    }
  }

  @Override
  public void log(float[] x, int length) {
    logRatios(x, 1, 0, length);
  }

  private static void numerators(long key, float[] out, int length) {
    IntVector sequence = IntVector.fromArray(INTS, WEYL_STEPS, 0).add((int) key);
    for (int i = 0; i < length; i += LANES) {
      IntVector x =
          sequence
              .lanewise(XOR, sequence.lanewise(LSHR, 17))
              .mul(UnitHash.FIRST)
              .add((int) (key >>> 32));
      x = x.lanewise(XOR, x.lanewise(LSHR, 11)).mul(UnitHash.SECOND);
      x = x.lanewise(XOR, x.lanewise(LSHR, 15)).mul(UnitHash.THIRD);
      x = x.lanewise(XOR, x.lanewise(LSHR, 14)).lanewise(LSHR, 8).or(1);
      ((FloatVector) x.convertShape(I2F, FLOATS, 0)).intoArray(out, i);
      sequence = sequence.add(LANES * UnitHash.WEYL);
    }
  }

  /** Replaces each x by {@code log(x / (total − share * x))}. */
  private static void logRatios(float[] out, float total, float share, int length) {
    for (int i = 0; i < length; i += LANES) {
      FloatVector x = FloatVector.fromArray(FLOATS, out, i);
      FloatVector y = FloatVector.broadcast(FLOATS, total).sub(x.mul(share));
      IntVector bits = x.reinterpretAsInts();
      IntVector exponent =
          bits.sub(y.reinterpretAsInts())
              .add(ScalarDraws.HALF_AN_EXPONENT)
              .and(ScalarDraws.EXPONENT_BITS);
      FloatVector near = bits.sub(exponent).reinterpretAsFloats();
      FloatVector s = near.sub(y).div(near.add(y));
      FloatVector square = s.mul(s);
      FloatVector powerOfTwo =
          ((FloatVector) exponent.convertShape(I2F, FLOATS, 0)).mul(ScalarDraws.LN2_PER_EXPONENT);
      FloatVector logit =
          square
              .mul(ScalarDraws.LOG_2)
              .add(ScalarDraws.LOG_1)
              .mul(square)
              .add(ScalarDraws.LOG_0)
              .mul(s)
              .add(powerOfTwo);
      logit.intoArray(out, i);
    }
  }

  @Override
  public void logitsToThresholds(
      float temperature, float[] bias, float inverseGain, float[] x, int length) {
    for (int i = 0; i < length; i += LANES) {
      FloatVector.fromArray(FLOATS, x, i)
          .mul(temperature)
          .sub(FloatVector.fromArray(FLOATS, bias, i))
          .mul(inverseGain)
          .intoArray(x, i);
    }
  }

  @Override
  public void logitsToNormals(float[] x, int length) {
    for (int i = 0; i < length; i += LANES) {
      FloatVector logit = FloatVector.fromArray(FLOATS, x, i);
      FloatVector a = logit.abs();
      FloatVector top =
          a.mul(ScalarDraws.TOP_4).add(ScalarDraws.TOP_3).mul(a).add(ScalarDraws.TOP_2);
      top = top.mul(a).add(ScalarDraws.TOP_1).mul(a).add(ScalarDraws.TOP_0);
      FloatVector bottom =
          a.mul(ScalarDraws.BOTTOM_4).add(ScalarDraws.BOTTOM_3).mul(a).add(ScalarDraws.BOTTOM_2);
      bottom = bottom.mul(a).add(ScalarDraws.BOTTOM_1).mul(a).add(1f);
      logit.mul(top).div(bottom).intoArray(x, i);
    }
  }

  @Override
  public void exp(float[] x, int length) {
    int limit = Float.floatToRawIntBits(ScalarDraws.EXP_LIMIT);
    for (int i = 0; i < length; i += LANES) {
      IntVector bits = FloatVector.fromArray(FLOATS, x, i).reinterpretAsInts();
      FloatVector cut =
          bits.and(Integer.MAX_VALUE)
              .min(limit)
              .or(bits.and(Integer.MIN_VALUE))
              .reinterpretAsFloats();
      FloatVector rounded = cut.mul(ScalarDraws.LOG2_E).add(ScalarSums.ROUNDER);
      FloatVector n = rounded.sub(ScalarSums.ROUNDER);
      FloatVector r = cut.sub(n.mul(ScalarDraws.LN2_HEAD)).sub(n.mul(ScalarDraws.LN2_TAIL));
      FloatVector series =
          r.mul(ScalarDraws.EXP_5).add(ScalarDraws.EXP_4).mul(r).add(ScalarDraws.EXP_3);
      series = series.mul(r).add(ScalarDraws.EXP_2).mul(r).add(ScalarDraws.EXP_1).mul(r).add(1f);
      series
          .reinterpretAsInts()
          .add(rounded.reinterpretAsInts().lanewise(LSHL, 23))
          .reinterpretAsFloats()
          .intoArray(x, i);
    }
  }

  @Override
  public void sigmoid(float gain, float[] inputs, float[] bias, float[] out, int length) {
    Kernels.FLOATS.multiplyAdd(gain, inputs, bias, out, length);
    exp(out, length);
    oddsToProbabilities(out, length);
  }

  private static void oddsToProbabilities(float[] x, int length) {
    for (int i = 0; i < length; i += LANES) {
      FloatVector odds = FloatVector.fromArray(FLOATS, x, i);
      odds.div(odds.add(1f)).intoArray(x, i);
    }
  }

  // The first 32 bits of a word overwrite it, and the second join them.
  @Override
  public void exceed(float[] inputs, float[] thresholds, long[] on, int length) {
    for (int group = 0; group < length; group += Integer.SIZE) {
      IntVector bits = IntVector.zero(INTS);
      for (int i = 0; i < Integer.SIZE; i += LANES) {
        VectorMask<Float> above =
            FloatVector.fromArray(FLOATS, inputs, group + i)
                .compare(GT, FloatVector.fromArray(FLOATS, thresholds, group + i));
        bits =
            bits.or(
                FloatVector.zero(FLOATS)
                    .blend(FloatVector.fromArray(FLOATS, BIT, i), above)
                    .reinterpretAsInts());
      }
      long kept = on[group >>> 6] & (1L << group) - 1;
      on[group >>> 6] = kept | (bits.reduceLanes(OR) & 0xFFFFFFFFL) << group;
    }
  }

  @Override
  public void exceed(int[] sums, float quantum, float[] thresholds, long[] on, int length) {
    for (int group = 0; group < length; group += Integer.SIZE) {
      IntVector bits = IntVector.zero(INTS);
      for (int i = 0; i < Integer.SIZE; i += LANES) {
        FloatVector sum =
            (FloatVector) IntVector.fromArray(INTS, sums, group + i).convertShape(I2F, FLOATS, 0);
        VectorMask<Float> above =
            sum.mul(quantum).compare(GT, FloatVector.fromArray(FLOATS, thresholds, group + i));
        bits =
            bits.or(
                FloatVector.zero(FLOATS)
                    .blend(FloatVector.fromArray(FLOATS, BIT, i), above)
                    .reinterpretAsInts());
      }
      long kept = on[group >>> 6] & (1L << group) - 1;
      on[group >>> 6] = kept | (bits.reduceLanes(OR) & 0xFFFFFFFFL) << group;
    }
  }

  // Lanes past a column's end do no harm: they name units after its last.
  @Override
  public void choose(float[] running, int[] starts, float[] uniforms, long[] on) {
    for (int column = 0; column + 1 < starts.length; column++) {
      int last = starts[column + 1] - 1;
      FloatVector target = FloatVector.broadcast(FLOATS, uniforms[column] * running[last]);
      IntVector first = IntVector.broadcast(INTS, last);
      for (int unit = starts[column]; unit < last; unit += LANES) {
        VectorMask<Float> above = FloatVector.fromArray(FLOATS, running, unit).compare(GT, target);
        first =
            first.min(
                FloatVector.broadcast(FLOATS, NO_LANE)
                    .blend(FloatVector.fromArray(FLOATS, LANE, 0), above)
                    .reinterpretAsInts()
                    .add(unit));
      }
      int chosen = first.reduceLanes(MIN);
      on[chosen >>> 6] |= 1L << chosen;
    }
  }
}
