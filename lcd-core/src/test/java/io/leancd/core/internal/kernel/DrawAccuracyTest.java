package io.leancd.core.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.core.testing.Textbook;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;

/** The home-made functions against the JDK's and Commons Math's. */
class DrawAccuracyTest {
  private static final int COUNT = 1 << 17;

  private final DrawKernels kernels = new ScalarDraws();

  private static float[] evenly(double from, double to) {
    float[] x = new float[COUNT];
    for (int i = 0; i < COUNT; i++) {
      x[i] = (float) (from + (to - from) * i / (COUNT - 1));
    }
    return x;
  }

  private static double worst(IntToDoubleFunction error) {
    return IntStream.range(0, COUNT).mapToDouble(error).map(Math::abs).max().orElseThrow();
  }

  @Test
  void logitsAreThoseOfTheUniforms() {
    float[] logits = new float[COUNT];
    kernels.logits(7, logits, COUNT);
    assertThat(worst(i -> logits[i] + Math.log(1.0 / UnitHash.uniform(7, i) - 1))).isLessThan(2e-6);
  }

  @Test
  void normalQuantilesHoldIntoTheFarthestTails() {
    float[] logits = evenly(-16.64, 16.64);
    float[] normals = logits.clone();
    kernels.logitsToNormals(normals, COUNT);
    NormalDistribution normal = new NormalDistribution();
    assertThat(
            worst(
                i -> normals[i] - normal.inverseCumulativeProbability(Textbook.sigmoid(logits[i]))))
        .isLessThan(1e-5);
  }

  @Test
  void exponentialAndSigmoid() {
    float[] x = evenly(-60, 60);
    float[] exp = x.clone();
    kernels.exp(exp, COUNT);
    assertThat(worst(i -> exp[i] / Math.exp(x[i]) - 1)).isLessThan(3e-7);
    float[] wide = evenly(-1000, 1000);
    float[] sigmoid = new float[COUNT];
    kernels.sigmoid(1, wide, new float[COUNT], sigmoid, COUNT);
    assertThat(worst(i -> sigmoid[i] - Textbook.sigmoid(wide[i]))).isLessThan(2e-7);
  }
}
