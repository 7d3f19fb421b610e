package io.leancd.datasets.internal.load;

import com.google.common.math.PairedStatsAccumulator;
import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Frame;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.load.Recipe.Profile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Refuses, or warns of, later data that are grossly unlike a model's training data. */
final class Likeness {
  private static final String REMEDY =
      "give data in the training data's units, add `data.preprocessed=true` if they are already as"
          + " the model's units see them, or `data.preprocessed=false` if they are right as they"
          + " are";

  /** Fewer rows' means say little about where a picture's ink lies. */
  private static final int LEAST_ROWS = 20;

  private static final int LEAST_COLUMNS = 16;
  private static final double CLEAR_CORRELATION = 0.7;
  private static final double CLEAR_GAIN = 0.05;

  private Likeness() {}

  static void check(
      Input input, ColumnStats later, Recipe recipe, boolean sameUnits, Monitor monitor) {
    Profile trained = recipe.profile();
    if (trained == null || later.min() > later.max()) {
      return;
    }
    double[] means = IntStream.range(0, later.width()).mapToDouble(later::mean).toArray();
    double[] expected =
        IntStream.range(0, later.width()).mapToDouble(column -> trained.means()[column]).toArray();
    if (sameUnits && !input.settings().has(DataKeys.PREPROCESSED)) {
      checkRange(
          input.file(), later, trained, Arrays.stream(expected).average().orElseThrow(), monitor);
    }
    if (later.rows() < LEAST_ROWS || later.width() < LEAST_COLUMNS) {
      return;
    }
    double straight = correlation(means, expected);
    Optional<Frame> image = recipe.imageShape().or(() -> Images.square(later.width()));
    if (image.isPresent()) {
      int[] order =
          Columns.of(List.of(), String.valueOf(Columns.DATA).repeat(means.length))
              .upright(image.get())
              .modelled();
      double turned =
          correlation(Arrays.stream(order).mapToDouble(cell -> means[cell]).toArray(), expected);
      if (turned > CLEAR_CORRELATION
          && 1 - turned < (1 - straight) / 4
          && turned - straight > CLEAR_GAIN) {
        boolean byColumns =
            input.settings().find(DataKeys.PIXEL_ORDER).filter("columns"::equals).isPresent();
        monitor.warning(
            "transposed-images",
            "%s: the images look transposed against the training images; if so, add `data.pixel-order=%s`."
                .formatted(input.file(), byColumns ? "rows" : "columns"));
      }
    }
    if (straight < -CLEAR_CORRELATION) {
      monitor.warning(
          "flipped-cells",
          "%s: the columns that are high here were low in the training data; are 0 and 1 swapped?"
              .formatted(input.file()));
    }
  }

  static void onConstants(
      Table table, ColumnStats later, Map<Integer, Float> constants, Monitor monitor) {
    List<String> changed =
        constants.entrySet().stream()
            .filter(
                constant ->
                    later.min(constant.getKey()) < constant.getValue()
                        || later.max(constant.getKey()) > constant.getValue())
            .map(constant -> table.describe(constant.getKey()))
            .toList();
    if (!changed.isEmpty()) {
      monitor.warning(
          "new-values",
          "%s: column %s had one value in training and has others here. The model knows nothing of those, and its samples give the one."
              .formatted(table.input().file(), Words.some(changed)));
    }
  }

  /** One column can leave its own range, and so become constant, within the range of all. */
  static void onColumnsOutOfRange(
      Table table, ColumnStats later, NumericCoding coding, Monitor monitor) {
    if (coding.low().length <= 1 || later.rows() < LEAST_ROWS) {
      return;
    }
    List<String> outside =
        IntStream.range(0, later.width())
            .filter(column -> coding.low()[column] < coding.high()[column])
            .filter(
                column ->
                    later.mean(column) < coding.low()[column]
                        || later.mean(column) > coding.high()[column])
            .filter(
                column ->
                    later.min(column) < coding.low()[column]
                        || later.max(column) > coding.high()[column])
            .mapToObj(table::describe)
            .toList();
    if (!outside.isEmpty()) {
      monitor.warning(
          "out-of-range",
          "%s: column %s lies largely outside the range by which the model scales it%s; give it in the training data's units, or train a new model."
              .formatted(
                  table.input().file(),
                  Words.some(outside),
                  coding.clamp() ? ", and is cut off at that range's end" : ""));
    }
  }

  private static void checkRange(
      Path file, ColumnStats later, Profile trained, double trainedMean, Monitor monitor) {
    String found =
        "The cells of %s span %s..%s, but the model was trained on %s..%s; %s."
            .formatted(
                file,
                Cells.format(later.min()),
                Cells.format(later.max()),
                Cells.format(trained.min()),
                Cells.format(trained.max()),
                REMEDY);
    double span = trained.max() - trained.min();
    double excess = Math.max(later.max() - trained.max(), trained.min() - later.min());

    boolean unitRange = later.isWithinUnitRange() && later.max() > 0;

    boolean allFarOut = span > 0 && Math.abs(later.mean() - trainedMean) > 2 * span;
    boolean collapses = unitRange && trained.max() > 2 && trainedMean > 1;
    // A few cells may lie within 0..1 by chance.
    if ((collapses && later.known() >= LEAST_COLUMNS) || allFarOut) {
      throw new BadInputException(found);
    }
    boolean bitsForSpins = unitRange && later.isWhole() && later.min() == 0 && trained.min() < 0;
    boolean shrunk = later.rows() >= LEAST_ROWS && later.max() - later.min() < span / 10;
    if (collapses || bitsForSpins || shrunk || excess > span / 2) {
      monitor.warning("unlike-training", found);
    }
  }

  /** Pearson's; NaN if either is constant. */
  private static double correlation(double[] x, double[] y) {
    PairedStatsAccumulator pairs = new PairedStatsAccumulator();
    for (int i = 0; i < x.length; i++) {
      pairs.add(x[i], y[i]);
    }
    return pairs.populationCovariance()
        / (pairs.xStats().populationStandardDeviation()
            * pairs.yStats().populationStandardDeviation());
  }
}
