package io.leancd.datasets.internal.load;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.leancd.datasets.internal.Cells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;

/**
 * The steps from numbers to units, in order: scale, binarise, flip, standardise. An array has one
 * element for all columns, one for each, or none if its step is left out. Model files hold this.
 *
 * @param clamp whether scaled cells are kept within 0..1
 * @param constants the columns that never varied, and whose units therefore hold only noise
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record NumericCoding(
    double[] low,
    double[] high,
    boolean clamp,
    String binarize,
    long seed,
    boolean flip,
    double[] mean,
    double[] deviation,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        Map<Integer, Float> constants) {
  static final String NONE = "none";
  static final String THRESHOLD = "threshold";
  static final String SAMPLE = "sample";

  static NumericCoding identity() {
    return new NumericCoding(
        new double[0],
        new double[0],
        false,
        NONE,
        0,
        false,
        new double[0],
        new double[0],
        Map.of());
  }

  static NumericCoding ofSpins() {
    return new NumericCoding(
        new double[] {-1},
        new double[] {1},
        true,
        NONE,
        0,
        false,
        new double[0],
        new double[0],
        Map.of());
  }

  NumericCoding standardised(double[] means, double[] deviations) {
    return new NumericCoding(low, high, clamp, binarize, seed, flip, means, deviations, constants);
  }

  /** These steps for spins that are spelled 0 and 1. */
  NumericCoding fromBits() {
    UnaryOperator<double[]> asBits =
        spins -> Arrays.stream(spins).map(spin -> (spin + 1) / 2).toArray();
    return new NumericCoding(
        asBits.apply(low),
        asBits.apply(high),
        clamp,
        binarize,
        seed,
        flip,
        mean,
        deviation,
        constants);
  }

  NumericCoding withConstants(Map<Integer, Float> values) {
    return new NumericCoding(low, high, clamp, binarize, seed, flip, mean, deviation, values);
  }

  boolean scales() {
    return low.length > 0;
  }

  /** Whether the columns that are high before the steps are so after them. */
  boolean keepsPattern() {
    return low.length <= 1 && !flip && mean.length == 0;
  }

  boolean fits(int width) {
    return low.length == high.length
        && (low.length <= 1 || low.length == width)
        && mean.length == deviation.length
        && (mean.length == 0 || mean.length == width)
        && List.of(NONE, THRESHOLD, SAMPLE).contains(binarize);
  }

  /** A cell on the scale 0..1, before any clamping. A constant column maps to 0. */
  double scaled(int column, double cell) {
    int at = low.length == 1 ? 0 : column;
    return (cell - low[at]) / (high[at] > low[at] ? high[at] - low[at] : 1);
  }

  Encoder encoder(int width) {
    return (cells, address) -> {
      if (scales()) {
        scale(cells, width);
      }
      if (!binarize.equals(NONE)) {
        binarize(cells, width, address);
      }
      for (int column = 0; flip && column < width; column++) {
        cells[column] = 1 - cells[column];
      }
      for (int column = 0; column < mean.length; column++) {
        cells[column] = (float) ((cells[column] - mean[column]) / deviation[column]);
      }
    };
  }

  private void scale(float[] cells, int width) {
    for (int column = 0; column < width; column++) {
      float cell = (float) scaled(column, cells[column]);
      cells[column] = !clamp ? cell : cell < 0 ? 0 : cell > 1 ? 1 : cell;
    }
  }

  private void binarize(float[] cells, int width, int address) {
    long stream = Draws.stream(seed, address);
    boolean draws = binarize.equals(SAMPLE);
    for (int column = 0; column < width; column++) {
      float cut = draws ? (float) Math.min(Draws.uniform(stream, column), Math.nextDown(1f)) : 0.5f;
      if (!Float.isNaN(cells[column])) {
        // The sign of the difference, since a branch here cannot be predicted.
        cells[column] = Float.floatToRawIntBits(cut - cells[column]) >>> 31;
      }
    }
  }

  /** A unit's state or probability in the data's own units. */
  float decode(int column, float unit) {
    Float constant = constants.isEmpty() ? null : constants.get(column);
    if (constant != null && !Float.isNaN(unit)) {
      return constant;
    }
    double cell = mean.length > 0 ? unit * deviation[column] + mean[column] : unit;
    cell = flip ? 1 - cell : cell;
    int at = low.length == 1 ? 0 : column;
    return (float) (scales() ? low[at] * (1 - cell) + high[at] * cell : cell);
  }

  /** The log of the factor by which the steps stretch a row's volume; none if they binarise it. */
  public OptionalDouble logJacobian(int width) {
    double log = 0;
    for (int column = 0; column < width; column++) {
      int at = low.length == 1 ? 0 : column;
      log -= scales() && high[at] > low[at] ? StrictMath.log(high[at] - low[at]) : 0;
      log -= mean.length > 0 ? StrictMath.log(deviation[column]) : 0;
    }
    return binarize.equals(NONE) ? OptionalDouble.of(log) : OptionalDouble.empty();
  }

  /** The steps in words. */
  List<String> steps() {
    List<String> steps = new ArrayList<>();
    if (scales()) {
      steps.add(
          low.length == 1
              ? "scaled from %s..%s".formatted(Cells.format(low[0]), Cells.format(high[0]))
              : "scaled by each column's range");
    }
    if (!binarize.equals(NONE)) {
      steps.add(binarize.equals(SAMPLE) ? "binarised by sampling" : "cut above 0.5");
    }
    if (flip) {
      steps.add("flipped");
    }
    if (mean.length > 0) {
      steps.add("standardised");
    }
    return steps;
  }
}
