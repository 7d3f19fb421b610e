package io.leancd.core.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.primitives.Floats;
import io.leancd.api.DataSet;
import io.leancd.api.HiddenType;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded models and rows for tests. */
public final class Fixtures {
  /** A 3 × 2 model that is small enough to work out by hand. Its log Z is 3.9933100967. */
  public static final Rbm T =
      new Rbm(
          Units.binary(3),
          new float[][] {{1, -1}, {2, 0.5f}, {-1.5f, 1}},
          new float[] {0.5f, -0.5f, 0},
          new float[] {-1, 0.25f});

  private Fixtures() {}

  /** Normal weights of the given deviation, and biases of deviation 0.5. */
  public static Rbm rbm(Units visible, int hidden, double deviation, long seed) {
    Random random = new Random(seed);
    float[][] weights = new float[visible.size()][];
    Arrays.setAll(weights, unused -> normals(hidden, deviation, random));
    return new Rbm(
        visible, weights, normals(visible.size(), 0.5, random), normals(hidden, 0.5, random));
  }

  /** The same with hidden units of a type, whose γ lie from 1 to 3, and whose δ from -1 to 1. */
  public static Rbm rbm(Units visible, HiddenType type, int hidden, double deviation, long seed) {
    Rbm binary = rbm(visible, hidden, deviation, seed);
    Random random = new Random(-seed);
    float[][] potential = new float[type.parameters().size()][hidden];
    for (int row = 0; row < potential.length; row++) {
      for (int unit = 0; unit < hidden; unit++) {
        potential[row][unit] = 2 * random.nextFloat() + (row < type.curvatures() ? 1 : -1);
      }
    }
    return new Rbm(
        visible, binary.weights(), binary.visibleBias(), binary.hiddenBias(), type, potential);
  }

  public static float[] normals(int count, double deviation, Random random) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = (float) (random.nextGaussian() * deviation);
    }
    return values;
  }

  /** Rows that suit the units. Binary columns range from nearly always off to nearly always on. */
  public static float[][] rows(Units units, int count, long seed) {
    if (units.classes() > 0) {
      float[][] inputs = rows(units.withoutClasses(), count, seed);
      float[][] labels = rows(Units.categorical(List.of(units.classes())), count, seed + 1);
      return IntStream.range(0, count)
          .mapToObj(row -> Floats.concat(inputs[row], labels[row]))
          .toArray(float[][]::new);
    }
    Random random = new Random(seed);
    double[] densities = random.doubles(units.size()).toArray();
    float[][] rows = new float[count][units.size()];
    for (int row = 0; row < count; row++) {
      if (units.type() == Units.Type.GAUSSIAN) {
        rows[row] = normals(units.size(), units.sigma(), random);
      } else if (units.type() == Units.Type.BINARY) {
        for (int unit = 0; unit < units.size(); unit++) {
          rows[row][unit] = random.nextDouble() < densities[unit] ? 1 : 0;
        }
      }
      int first = 0;
      for (int states : units.categories()) {
        rows[row][first + Math.min(random.nextInt(states), random.nextInt(states))] = 1;
        first += states;
      }
    }
    return rows;
  }

  /** The same rows as a data set, which declares any categories. */
  public static DataSet data(Units units, int count, long seed) {
    DataSet data = DataSet.of(rows(units, count, seed));
    return units.categories().isEmpty() ? data : data.withCategories(units.categories());
  }

  /** A copy of some rows in which each column is missing with this chance. */
  public static float[][] withGaps(float[][] rows, Units units, double chance, long seed) {
    Random random = new Random(seed);
    float[][] gapped = Arrays.stream(rows).map(float[]::clone).toArray(float[][]::new);
    for (float[] row : gapped) {
      for (int column = 0; column < units.columns(); column++) {
        if (random.nextDouble() < chance) {
          Arrays.fill(row, units.firstUnit(column), units.firstUnit(column + 1), Float.NaN);
        }
      }
    }
    return gapped;
  }

  /** Rows as a data set that declares the units' categories and target. */
  public static DataSet declared(Units units, float[]... rows) {
    Units inputs = units.withoutClasses();
    DataSet data =
        DataSet.of(
            Arrays.stream(rows)
                .map(row -> Arrays.copyOf(row, inputs.size()))
                .toArray(float[][]::new));
    data = inputs.categories().isEmpty() ? data : data.withCategories(inputs.categories());
    return units.classes() == 0
        ? data
        : data.withLabels(
            Arrays.stream(rows)
                .mapToInt(
                    row -> Floats.indexOf(Arrays.copyOfRange(row, inputs.size(), row.length), 1))
                .toArray(),
            units.classes());
  }

  /** Small layers of every type, with and without a target. */
  public static List<Units> allKinds() {
    Units own = Units.gaussian(new float[] {0.6f, 1.4f, 0.9f});
    Units categorical = Units.categorical(List.of(3, 2, 4));
    return List.of(
        Units.binary(5),
        categorical,
        Units.gaussian(3, 0.8),
        own,
        Units.binary(4).withClasses(3),
        categorical.withClasses(2),
        own.withClasses(3));
  }

  /** Rows of probabilities. */
  public static float[][] probabilities(int columns, int count, long seed) {
    Random random = new Random(seed);
    float[][] rows = new float[count][columns];
    for (float[] row : rows) {
      for (int column = 0; column < columns; column++) {
        row[column] = random.nextFloat();
      }
    }
    return rows;
  }

  /** A file of real data under the folder LCD_DATA. Skips the test, saying so, if that is unset. */
  public static Path realData(String name) {
    String folder = System.getenv("LCD_DATA");
    assumeTrue(folder != null && !folder.isBlank(), "LCD_DATA is not set, so there is no " + name);
    return Path.of(folder, name);
  }
}
