package io.leancd.core.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class FusedTest {
  @Test
  void roundsOnceWhereASumOfDoublesWouldRoundTwice() {
    // The product is 1 + 2⁻¹¹ + 2⁻²⁴, halfway between two floats; the smallest addend decides.
    float factor = 1 + 0x1p-12f;
    assertThat(Fused.inDoubles(factor, factor, 0x1p-80f)).isEqualTo(1 + 0x1p-11f + 0x1p-23f);
    assertThat(Fused.inDoubles(factor, factor, -0x1p-80f)).isEqualTo(1 + 0x1p-11f);
    assertThat(Fused.inDoubles(-factor, factor, -0x1p-80f)).isEqualTo(-1 - 0x1p-11f - 0x1p-23f);
  }

  @Test
  void givesTheBitsOfTheInstruction() {
    Random random = new Random(1);
    float[] special = {
      0f, -0f, Float.MIN_VALUE, Float.MAX_VALUE, Float.NEGATIVE_INFINITY, Float.NaN, 1
    };
    float[] x = new float[3];
    for (int trial = 0; trial < 50_000; trial++) {
      for (int i = 0; i < x.length; i++) {
        x[i] =
            switch (random.nextInt(4)) {
              case 0 -> special[random.nextInt(special.length)];
              case 1 -> Float.intBitsToFloat(random.nextInt());
              default -> (float) random.nextGaussian();
            };
      }
      assertThat(Float.floatToIntBits(Fused.inDoubles(x[0], x[1], x[2])))
          .isEqualTo(Float.floatToIntBits(Math.fma(x[0], x[1], x[2])));
    }
  }
}
