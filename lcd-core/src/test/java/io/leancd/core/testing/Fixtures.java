package io.leancd.core.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.leancd.api.DataSet;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;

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

  public static float[] normals(int count, double deviation, Random random) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = (float) (random.nextGaussian() * deviation);
    }
    return values;
  }

  /** Rows that suit the units. Binary columns range from nearly always off to nearly always on. */
  public static float[][] rows(Units units, int count, long seed) {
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
