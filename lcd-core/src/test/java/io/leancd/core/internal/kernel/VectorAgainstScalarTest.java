package io.leancd.core.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.Bits;
import io.leancd.core.testing.Fixtures;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each vector kernel gives the bits of its scalar twin, on awkward lengths and extreme values. */
class VectorAgainstScalarTest {
  private static final float[] EXTREMES = {
    0f, -0f, 1e-38f, -1e-31f, 59.9f, -61f, 1e4f, -3e38f, Float.POSITIVE_INFINITY
  };

  private final Random random = new Random(1);

  @Test
  void theBuildRunsOnTheVectorPath() {
    assertThat(Kernels.backend()).startsWith("vector-");
  }

  private float[] floats(int length) {
    float[] values = Fixtures.normals(length, 5, random);
    for (float extreme : EXTREMES) {
      values[random.nextInt(length)] = extreme;
    }
    return values;
  }

  /** Runs a kernel of each backend on its own copy of the array. */
  private static <K> void assertSame(
      K scalar, K vector, float[] start, BiConsumer<K, float[]> kernel) {
    float[] expected = start.clone();
    float[] actual = start.clone();
    kernel.accept(scalar, expected);
    kernel.accept(vector, actual);
    assertThat(Arrays.mismatch(actual, expected)).isEqualTo(-1);
  }

  @ParameterizedTest
  @ValueSource(ints = {32, 64, 96, 800})
  void draws(int length) {
    float[] other = floats(length);
    int[] sums = random.ints(length, -(1 << 30), 1 << 30).toArray();
    long key = random.nextLong();
    List<BiConsumer<DrawKernels, float[]>> kernels =
        List.of(
            (k, x) -> k.logits(key, x, length),
            (k, x) -> k.logitsToThresholds(0.7f, other, 3, x, length),
            (k, x) -> k.logitsToNormals(x, length),
            (k, x) -> k.exp(x, length),
            (k, x) -> k.uniforms(key, x, length),
            (k, x) -> {
              k.exp(x, length);
              k.log(x, length);
            },
            (k, x) -> k.sigmoid(2, other, new float[length], x, length),
            (k, x) -> Bits.unpack(bits(length, on -> k.exceed(x, other, on, length)), length, x),
            (k, x) -> Bits.unpack(bits(length, on -> k.exceed(x, x, on, length)), length, x),
            (k, x) ->
                Bits.unpack(
                    bits(length, on -> k.exceed(sums, 0x1p-27f, x, on, length)), length, x));
    kernels.forEach(kernel -> assertSame(new ScalarDraws(), Kernels.DRAWS, floats(length), kernel));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5, 16, 17, 21, 33, 100})
  void aColumnChoosesItsFirstRunningSumAboveTheTarget(int widest) {
    int columns = 200;
    int[] starts = new int[columns + 1];
    float[] running = new float[columns * widest + 32];
    float[] uniforms = new float[columns];
    long[] expected = new long[Bits.words(running.length)];
    for (int column = 0; column < columns; column++) {
      int states = 1 + random.nextInt(widest);
      starts[column + 1] = starts[column] + states;
      for (int state = 0; state < states; state++) {
        running[starts[column] + state] = state + 1;
      }
      // With equal odds the draw is a floor. Eighths are exact, and give ties and both ends.
      int eighths = random.nextInt(9);
      uniforms[column] = eighths / 8f;
      Bits.set(expected, starts[column] + Math.min(eighths * states / 8, states - 1));
    }
    for (DrawKernels kernels : List.of(new ScalarDraws(), Kernels.DRAWS)) {
      long[] on = new long[expected.length];
      kernels.choose(running, starts, uniforms, on);
      assertThat(on).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {32, 96, 800})
  void tails(int length) {
    float[] cuts = floats(length);
    float[] heights = Fixtures.probabilities(length, 1, 1)[0];
    float[][] expected = new float[3][length];
    float[][] actual = new float[3][length];
    new ScalarTails().moments(cuts, heights, expected[0], expected[1], expected[2]);
    Kernels.TAILS.moments(cuts, heights, actual[0], actual[1], actual[2]);
    assertThat(Arrays.deepEquals(actual, expected)).isTrue();
  }

  private static long[] bits(int length, Consumer<long[]> fill) {
    long[] on = Bits.all(length);
    fill.accept(on);
    return on;
  }

  @ParameterizedTest
  @ValueSource(ints = {32, 64, 96, 800})
  void floatArithmetic(int length) {
    float[] other = floats(length);
    float[] plain = Fixtures.normals(length, 1, random);
    float[] positive = Fixtures.probabilities(length, 1, 2)[0];
    int[] sums = random.ints(length).toArray();
    List<BiConsumer<FloatKernels, float[]>> kernels =
        List.of(
            (k, x) -> k.multiplyAdd(0.3f, other, x, x, length),
            (k, x) -> k.multiplyAdd(0.3f, sums, x, x, length),
            (k, x) -> k.multiply(plain, x, x),
            (k, x) -> k.accumulate(0.9f, other.clone(), x),
            (k, x) -> k.accumulate(0.9f, x, new float[length]),
            (k, x) -> k.accumulateSquares(0.9f, x, other),
            (k, x) -> k.divideByRoot(0.1f, x, 0.2f, positive, 1e-6f),
            (k, x) -> k.subtractSigned(positive, other, x),
            (k, x) -> x[0] = k.dot(plain, positive, length, new float[FloatKernels.DOT_LANES]));
    kernels.forEach(
        kernel -> assertSame(new ScalarFloats(), Kernels.FLOATS, floats(length), kernel));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void products(int chains) {
    float[] panel = Fixtures.normals(SumKernels.LEAD + 65 * ProductKernels.PANEL, 1, random);
    float[][] states = Fixtures.probabilities(65, chains, 3);
    float[][] expected = new float[chains][64];
    float[][] actual = new float[chains][64];
    new ScalarProducts().addProduct(panel, 0, 65, states, chains, expected, 32);
    Kernels.PRODUCTS.addProduct(panel, 0, 20, states, chains, actual, 32);
    Kernels.PRODUCTS.addProduct(panel, 20, 65, states, chains, actual, 32);
    assertThat(Arrays.deepEquals(actual, expected)).isTrue();
    for (ProductKernels kernels : List.of(new ScalarProducts(), Kernels.PRODUCTS)) {
      float[] sparse = new float[64];
      kernels.sparseProduct(panel, IntStream.range(0, 70).toArray(), states[0], 65, sparse, 32);
      assertThat(sparse).containsExactly(expected[0]);
    }
  }

  @ParameterizedTest
  @CsvSource({"16,16", "32,16", "32,32", "48,48", "64,48", "64,64"})
  void transposition(int stride, int width) {
    int[] source = random.ints(32 * stride).toArray();
    int[] expected = new int[2 * width * 48];
    int[] actual = expected.clone();
    new ScalarTransposer().transpose(source, 0, stride, width, expected, 32, 48);
    Kernels.TRANSPOSER.transpose(source, 0, stride, width, actual, 32, 48);
    assertThat(actual).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(ints = {16, 48, 64})
  void listing(int stride) {
    long[] bits = {-1, -1, 0, random.nextLong(), Long.MIN_VALUE, 0b11111, random.nextLong()};
    int[] expected =
        IntStream.range(0, 6 * Long.SIZE)
            .filter(row -> Bits.get(bits, Long.SIZE + row))
            .map(row -> SumKernels.LEAD + row * stride)
            .toArray();
    for (Lister lister : List.of(Kernels.LISTER, new ScalarLister())) {
      char[] starts = new char[2 + expected.length + 8];
      int end = lister.list(bits, 1, 6, stride, starts, 2);
      assertThat(IntStream.range(2, end).map(place -> starts[place]).toArray()).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {16, 32, 48, 64, 80, 128, 208})
  void packedSums(int width) {
    int rows = 320;
    int stride = Math.min(width, SumKernels.TILE);
    int tileCount = (width + stride - 1) / stride;
    int lastWidth = width - (tileCount - 1) * stride;
    float[][] values =
        IntStream.range(0, rows)
            .mapToObj(row -> Fixtures.normals(2 * width, 1, random))
            .toArray(float[][]::new);
    char[] starts = new char[130];
    for (int place = 0; place < starts.length; place++) {
      starts[place] = (char) (SumKernels.LEAD + random.nextInt(rows) * stride);
    }
    int[] rowMasks = random.ints(4 * rows, -1, 1).toArray();
    int[] halves = {0, 0xFFFF, 0xFFFF0000, -1};
    int[] masks = random.ints(tileCount * stride, 0, 4).map(choice -> halves[choice]).toArray();
    Function<SumKernels, Object[]> results =
        k -> {
          int[][] tiles = new int[tileCount][SumKernels.LEAD + rows * stride];
          int[] last = tiles[tileCount - 1];
          int[] largest =
              IntStream.range(0, rows)
                  .map(
                      row ->
                          k.pack(
                              values[row], 0x1p12f, tiles, SumKernels.LEAD + row * stride, width))
                  .toArray();
          int[] base = IntStream.range(0, 2 * lastWidth + 32).toArray();
          int[] sparse = new int[base.length];
          k.addShortRows(last, lastWidth, starts, 2, 70, starts.length, base, sparse, 32);
          if (lastWidth == SumKernels.TILE) {
            k.addRows(last, starts, 4, 30, starts.length, sparse, base, 32);
          }
          int[][] dense = new int[4][2 * lastWidth];
          Arrays.fill(dense[1], -7);
          k.denseSums(last, stride, lastWidth, rows, rowMasks, dense, 0);
          int start = SumKernels.LEAD + 3 * stride;
          float[] panel = new float[rows * SumKernels.GROUP];
          k.unpack(last, start + lastWidth - 16, stride, rows - 3, 0.5f, panel, 32);
          int[] entries = new int[2 * width];
          k.unpack(tiles, start, width, entries);
          int masked = k.maskedSum(tiles, start, masks);
          return new Object[] {tiles, largest, base, sparse, dense, panel, entries, masked};
        };
    assertThat(Arrays.deepEquals(results.apply(Kernels.SUMS), results.apply(new ScalarSums())))
        .isTrue();
  }
}
