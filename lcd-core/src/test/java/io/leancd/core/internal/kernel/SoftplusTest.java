package io.leancd.core.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.spi.States;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SoftplusTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 31, 32, 500, 513, 5000})
  void sumsAsTheFormulaDoes(int units) {
    for (double deviation : new double[] {0, 1, 30, 1000}) {
      float[] x = Fixtures.normals(States.padded(units), deviation, new Random(units));
      double expected = IntStream.range(0, units).mapToDouble(i -> Textbook.softplus(x[i])).sum();
      assertThat(new Softplus().sum(x, units)).isCloseTo(expected, within(3e-7 * (1 + expected)));
    }
  }

  @Test
  void theVectorLoopsGiveTheBitsOfTheScalarOnes() {
    float[] x = Fixtures.normals(544, 3, new Random(1));
    float[] copy = x.clone();
    float[] scalar = new float[Softplus.PARTIALS];
    float[] vector = new float[Softplus.PARTIALS];
    new ScalarSoftplus().sumPositive(x, 32, 544, scalar);
    VectorSoftplus.create().sumPositive(copy, 32, 544, vector);
    assertThat(vector).isEqualTo(scalar);
    assertThat(copy).isEqualTo(x);
    new ScalarSoftplus().multiplyOnePlus(x, 32, 544, scalar);
    VectorSoftplus.create().multiplyOnePlus(x, 32, 544, vector);
    assertThat(vector).isEqualTo(scalar);
  }
}
