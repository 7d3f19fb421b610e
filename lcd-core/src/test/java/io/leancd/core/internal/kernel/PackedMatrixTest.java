package io.leancd.core.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.Bits;
import io.leancd.api.spi.States;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every way to sum gives the plain sum, across blocks and tiles, with entries at their limits. */
class PackedMatrixTest {
  private static final int CHAINS = 5;

  private final Random random = new Random(1);

  @ParameterizedTest
  @CsvSource({"1,1", "33,31", "1024,65", "1025,130", "2081,33", "70,1100", "1100,300"})
  void sumsAreThoseOfTheEntries(int rows, int columns) {
    int[] choices = {PackedMatrix.LARGEST, PackedMatrix.LARGEST, -PackedMatrix.LARGEST, 0, 5, -77};
    float[][] entries = new float[rows][States.padded(columns)];
    PackedMatrix matrix = new PackedMatrix(rows, columns);
    PackedMatrix transpose = new PackedMatrix(columns, rows);
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        entries[row][column] = choices[random.nextInt(choices.length)];
      }
      matrix.setRow(row, entries[row], 1);
    }
    for (int row = 0; row < rows; row += SumKernels.GROUP) {
      matrix.transposeGroup(row, transpose);
    }
    States states = States.binary(CHAINS, rows);
    float[][] values = new float[CHAINS][rows];
    int[][] expected = new int[CHAINS][States.padded(columns)];
    for (int chain = 0; chain < CHAINS; chain++) {
      for (int row = 0; row < rows; row++) {
        // From no ones in the first chain to all in the last.
        if (random.nextInt(CHAINS - 1) < chain) {
          Bits.set(states.bits()[chain], row);
          values[chain][row] = 1;
          for (int column = 0; column < columns; column++) {
            expected[chain][column] += (int) entries[row][column];
          }
        }
      }
    }

    int[][] sums = new int[CHAINS][States.padded(columns)];
    long[][] none = new long[CHAINS][Bits.words(rows)];
    RowLists lists = new RowLists(CHAINS);
    assertThat(matrix.addRows(CHAINS, states.bits(), none, sums, lists))
        .isEqualTo(Arrays.stream(states.bits()).mapToLong(Bits::count).sum());
    assertThat(Arrays.deepEquals(sums, expected)).as("added rows").isTrue();
    matrix.addRows(CHAINS, none, states.bits(), sums, lists);
    assertThat(Arrays.stream(sums).flatMapToInt(Arrays::stream)).containsOnly(0);

    new DenseSummer(matrix).sum(states, sums);
    assertThat(Arrays.deepEquals(sums, expected)).as("dense sums").isTrue();

    long[] bits = states.bits()[2];
    int[] oneByOne = new int[States.padded(columns)];
    transpose.sumRows(Bits.all(columns), bits, transpose.newMasks(), oneByOne);
    assertThat(oneByOne).isEqualTo(expected[2]);
    assertThat(IntStream.range(0, columns).map(j -> transpose.sumColumns(j, bits)).toArray())
        .isEqualTo(Arrays.copyOf(expected[2], columns));

    FloatMatrix floats = new FloatMatrix(rows, columns);
    matrix.copyRows(0, rows, 0.5f, floats);
    float[][] products = new float[CHAINS][States.padded(columns)];
    floats.product(values, CHAINS, rows, products);
    for (int column = 0; column < columns; column++) {
      assertThat(products[2][column]).isEqualTo(expected[2][column] / 2f);
    }
  }
}
