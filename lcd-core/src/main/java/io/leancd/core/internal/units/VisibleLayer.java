package io.leancd.core.internal.units;

import io.leancd.api.BadInputException;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.LogSum;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;

/** A layer that can take rows of data: all that depends on the type of its units. */
public abstract class VisibleLayer extends Layer {
  VisibleLayer(Units units) {
    super(units);
  }

  public static VisibleLayer of(Units units) {
    return UnitTypes.layer(units);
  }

  /** This layer's part of a model's file, which {@link UnitTypes#described} reads. */
  public final Map<String, String> description() {
    Map<String, String> description = new TreeMap<>(details());
    description.put(TrainingSettings.VISIBLE.key(), UnitTypes.name(units()));
    if (units().classes() > 0) {
      description.put(UnitTypes.CLASSES.key(), Integer.toString(units().classes()));
    }
    return description;
  }

  /** What the description has beside the type. */
  Map<String, String> details() {
    return Map.of();
  }

  /** The factor of this layer's states in the energy's term {@code v·Wh}. */
  public float coupling() {
    return 1;
  }

  /**
   * What a unit's row of a model's weights is divided by for the engine, which has one coupling for
   * all units.
   */
  public float weightDivisor(int unit) {
    return 1;
  }

  /** The order of a state's size, by which weights are judged. */
  public double scale() {
    return 1;
  }

  /** The log-likelihood's slope in one unit's bias, from its means under the data and the model. */
  public final float biasGradient(float dataMean, float modelMean) {
    return coupling() * (dataMean - modelMean);
  }

  /** A learning rate that suits this layer beneath so many hidden units. */
  public double defaultRate(boolean adam, int hidden) {
    return adam ? 0.005 : 0.2;
  }

  /** What to try when training diverges. */
  public String remedyForDivergence() {
    return "Try a tenth of the rate.";
  }

  /**
   * Refuses a row that these units cannot take.
   *
   * @return whether all its known cells are 0 or 1
   */
  public boolean check(float[] cells, int row) {
    boolean bounded = !units().isContinuous();
    boolean binary = true;
    if (areProbabilities(cells)) {
      return areBits(cells);
    }
    for (int column = 0; column < cells.length; column++) {
      float cell = cells[column];
      if (Float.isNaN(cell)) {
        continue;
      }
      if (Float.isInfinite(cell)) {
        throw badCell(row, column, "infinite", "drop or mend such rows");
      }
      if (bounded && (cell < 0 || cell > 1)) {
        throw badCell(
            row,
            column,
            cell + ", outside 0..1",
            "scale the data (`data.scale=true`), binarise them (`data.binarize=threshold`), or use"
                + " `visible=gaussian`");
      }
      binary &= cell * (1 - cell) == 0;
    }
    return binary;
  }

  /** The usual case, without a branch: from 0 to 1, a float's bits rise as it does. */
  private static boolean areProbabilities(float[] cells) {
    int signs = 0;
    for (float cell : cells) {
      int bits = Float.floatToRawIntBits(cell);
      signs |= bits | (Float.floatToRawIntBits(1) - bits);
    }
    return signs >= 0;
  }

  private static boolean areBits(float[] cells) {
    for (float cell : cells) {
      if (cell * (1 - cell) != 0) {
        return false;
      }
    }
    return true;
  }

  /**
   * Refuses a categorical column unless one of its units is 1 and the others are 0, or all are
   * missing.
   */
  final void checkOneHot(float[] cells, int row, int column) {
    int first = units().firstUnit(column);
    int states = units().firstUnit(column + 1) - first;
    int missing = 0;
    int ones = 0;
    int zeros = 0;
    for (int unit = first; unit < first + states; unit++) {
      missing += Float.isNaN(cells[unit]) ? 1 : 0;
      ones += cells[unit] == 1 ? 1 : 0;
      zeros += cells[unit] == 0 ? 1 : 0;
    }
    if (missing < states && (ones != 1 || zeros != states - 1)) {
      throw badCell(
          row, column, "not one-hot", "set exactly one unit of each categorical column to 1");
    }
  }

  static BadInputException badCell(int row, int column, String what, String remedy) {
    return new BadInputException(
        "Row %d, column %d is %s; %s.".formatted(row + 1, column + 1, what, remedy));
  }

  /**
   * For each unit, the single change of a row of 0 and 1 that it stands for: the unit that it turns
   * off and the one that it turns on, or {@link VariedRow#NONE}.
   *
   * @return false if these units have no such changes
   */
  public boolean mutate(float[] reference, int[] off, int[] on) {
    return false;
  }

  /** Writes the biases under which independent units have about the means seen in some rows. */
  public abstract void biasFor(double[] means, int rows, float[] out);

  /** Minus the energy that one chain's states have by themselves, under the given biases. */
  public double logWeight(States states, int chain, float[] bias) {
    double sum = 0;
    if (states.isReal()) {
      float[] values = states.values()[chain];
      for (int unit = 0; unit < units().size(); unit++) {
        sum += (double) values[unit] * bias[unit];
      }
    } else {
      long[] bits = states.bits()[chain];
      for (int index = 0; index < bits.length; index++) {
        for (long word = bits[index]; word != 0; word &= word - 1) {
          sum += bias[index * Long.SIZE + Long.numberOfTrailingZeros(word)];
        }
      }
    }
    return sum;
  }

  /**
   * The sum of {@code log P(column | the other columns)}, or an unbiased estimate of it.
   *
   * @param taken about how many columns to visit; all of them is exact
   * @param key decides which, if not all are taken
   */
  public double pseudoLikelihood(VariedRow row, int taken, long key) {
    int columns = units().columns();
    return sampledSum(
        columns, taken, taken == columns ? 0 : key, column -> logConditional(row, column));
  }

  /** How many of a row's columns monitoring can afford to take: each has tens of values to try. */
  public int monitoredColumns() {
    return 4;
  }

  /** Under biases alone, the log-probability of those of a row's cells that are not NaN. */
  abstract ToDoubleFunction<float[]> ofKnownCells(float[] bias);

  /**
   * For {@link #ofKnownCells}, if it is the sum over the known units of {@code bias * state +
   * offset}.
   */
  static ToDoubleFunction<float[]> linear(float[] bias, float[] offsets) {
    return cells -> {
      double sum = 0;
      for (int unit = 0; unit < offsets.length; unit++) {
        sum += Float.isNaN(cells[unit]) ? 0 : cells[unit] * bias[unit] + offsets[unit];
      }
      return sum;
    };
  }

  /** Adds the log odds of each of a column's values against the row's own. */
  abstract void addOdds(VariedRow row, int column, LogSum odds);

  /**
   * The log of how much likelier than the row's own a column's likeliest value is, given the other
   * columns.
   */
  public double surprise(VariedRow row, int column) {
    LogSum odds = new LogSum();
    addOdds(row, column, odds);
    return odds.largest();
  }

  /** A gap adds nothing. */
  final double logConditional(VariedRow row, int column) {
    if (!row.isKnown(units().firstUnit(column))) {
      return 0;
    }
    LogSum odds = new LogSum();
    addOdds(row, column, odds);
    return -odds.value();
  }

  /** Estimates a sum from evenly spaced terms, which begin at a place that the key decides. */
  static double sampledSum(int terms, int taken, long key, IntToDoubleFunction term) {
    double sum = 0;
    for (long n = 0; n < taken; n++) {
      sum += term.applyAsDouble((int) (((key >>> 2) + n * terms / taken) % terms));
    }
    return taken == 0 ? 0 : sum * terms / taken;
  }
}
