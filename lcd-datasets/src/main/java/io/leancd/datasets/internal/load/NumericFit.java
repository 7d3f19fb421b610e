package io.leancd.datasets.internal.load;

import io.leancd.api.BadInputException;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.DataKeys;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fits the steps that the settings ask for to a table's training rows. */
final class NumericFit {
  private NumericFit() {}

  static boolean scales(Settings settings) {
    return settings.get(DataKeys.SCALE)
        || settings.has(DataKeys.SCALE_BY)
        || settings.has(DataKeys.RANGE)
        || !settings.get(DataKeys.BINARIZE).equals(NumericCoding.NONE);
  }

  /** Everything but standardising. */
  static NumericCoding fit(
      Path file, ColumnStats stats, Settings settings, boolean image, CellKind type) {
    boolean spins = type == CellKind.PROBABILITIES && !scales(settings) && stats.areSpins();
    double[][] ranges =
        spins
            ? new double[][] {{-1}, {1}}
            : scales(settings) ? ranges(stats, settings, image) : new double[2][0];
    boolean flip = settings.get(DataKeys.FLIP);
    if (flip && ranges[0].length == 0 && !stats.isWithinUnitRange()) {
      throw new BadInputException(
          "`data.flip` needs cells within 0..1, but those of %s span %s..%s; add `data.scale=true` or `data.binarize=threshold`."
              .formatted(file, Cells.format(stats.min()), Cells.format(stats.max())));
    }
    return new NumericCoding(
        ranges[0],
        ranges[1],
        type == CellKind.PROBABILITIES,
        settings.get(DataKeys.BINARIZE),
        settings.get(DataKeys.SEED),
        flip,
        new double[0],
        new double[0],
        Map.of());
  }

  /** The value of each column that has only one. Binarised cells have none of their own. */
  static Map<Integer, Float> constants(NumericCoding coding, ColumnStats stats) {
    Map<Integer, Float> constants = new TreeMap<>();
    for (int column = 0;
        column < stats.width() && coding.binarize().equals(NumericCoding.NONE);
        column++) {
      if (stats.min(column) == stats.max(column)) {
        constants.put(column, (float) stats.min(column));
      }
    }
    return constants;
  }

  /** The lows and the highs. */
  private static double[][] ranges(ColumnStats stats, Settings settings, boolean image) {
    if (settings.has(DataKeys.RANGE)) {
      List<Double> range = settings.get(DataKeys.RANGE);
      if (range.size() != 2 || range.get(0) >= range.get(1)) {
        throw new BadInputException(
            "Setting 'data.range' is %s; give a low and a higher number, such as 0,255."
                .formatted(range));
      }
      return new double[][] {{range.get(0)}, {range.get(1)}};
    }
    double min = stats.min();
    double max = stats.max();
    if (min >= max) {
      return min == 1 || Double.isInfinite(min)
          ? new double[][] {{0}, {1}}
          : new double[][] {{min}, {max}};
    }
    // In 0/1 or -1/+1 data, a constant column should keep its meaning.
    boolean oneRangeFitsAll =
        IntStream.range(0, stats.width())
            .allMatch(
                column ->
                    Stream.of(stats.min(column), stats.max(column))
                        .allMatch(end -> end == min || end == max));
    if (settings.find(DataKeys.SCALE_BY).map("all"::equals).orElse(image || oneRangeFitsAll)) {
      return new double[][] {{min}, {max}};
    }
    double[][] ends = new double[2][stats.width()];
    for (int column = 0; column < stats.width(); column++) {
      if (stats.min(column) <= stats.max(column)) {
        ends[0][column] = stats.min(column);
        ends[1][column] = stats.max(column);
      }
    }
    return ends;
  }

  /** Adds standardising, by Welford's recurrence. A constant column keeps a deviation of 1. */
  static NumericCoding standardise(
      NumericCoding coding, Table table, int[] rows, IntToDoubleFunction weights) {
    int width = table.width();
    Encoder encoder = coding.encoder(width);
    int[] addresses = EncodedRows.addresses(rows, table.rows());
    double[] mean = new double[width];
    double[] squares = new double[width];
    double[] count = new double[width];
    table.forEach(
        rows,
        (row, cells) -> {
          encoder.encode(cells, addresses[row]);
          double weight = weights.applyAsDouble(row);
          for (int column = 0; column < width; column++) {
            if (!Float.isNaN(cells[column])) {
              double step = cells[column] - mean[column];
              count[column] += weight;
              // The first row gives the mean exactly, so that a constant column has no spread at
              // all.
              mean[column] += count[column] == weight ? step : weight * step / count[column];
              squares[column] += weight * step * (cells[column] - mean[column]);
            }
          }
        });
    return coding.standardised(
        mean,
        IntStream.range(0, width)
            .mapToDouble(
                column -> squares[column] > 0 ? Math.sqrt(squares[column] / count[column]) : 1)
            .toArray());
  }
}
