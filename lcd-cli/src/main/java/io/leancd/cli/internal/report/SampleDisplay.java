package io.leancd.cli.internal.report;

import io.leancd.api.DataSet;
import io.leancd.cli.internal.page.Page;
import io.leancd.cli.internal.page.Picture;
import io.leancd.datasets.Data;
import io.leancd.datasets.ImageShape;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Some samples. Real rows stand beside them only if they are images: others may be people. */
final class SampleDisplay {
  static final int MOST_PICTURES = 64;
  private static final int MOST_LINES = 12;
  private static final int MOST_LETTERS = 120;
  private static final int MOST_TABLE_COLUMNS = 20;

  private SampleDisplay() {}

  /** Takes some of the {@code training} rows in {@code real}. */
  static void addTo(Page page, Data training, DataSet real, DataSet samples) {
    Optional<ImageShape> image = training.imageShape();
    if (image.isPresent()) {
      int shown = Picks.fitting(MOST_PICTURES, image.get().cells());
      Function<DataSet, float[][]> restored =
          rows -> first(shown, rows).map(training.preprocessing()::restore).toArray(float[][]::new);
      addPictures(page, restored.apply(samples), restored.apply(real), image.get());
    } else {
      addText(
          page,
          training.columnNames(),
          first(MOST_LINES, samples).map(training.preprocessing()::spell).toList());
    }
  }

  private static Stream<float[]> first(int most, DataSet rows) {
    return Arrays.stream(
        Picks.values(rows, IntStream.range(0, Math.min(most, rows.rows())).toArray()));
  }

  /** The real rows set the range of both sheets. */
  private static void addPictures(Page page, float[][] samples, float[][] real, ImageShape shape) {
    DoubleSummaryStatistics range =
        Arrays.stream(real)
            .flatMapToDouble(row -> IntStream.range(0, row.length).mapToDouble(cell -> row[cell]))
            .summaryStatistics();
    page.picture("Samples", Picture.ofRows(samples, shape, range.getMin(), range.getMax()))
        .picture(
            "Training rows, as the model saw them",
            Picture.ofRows(real, shape, range.getMin(), range.getMax()));
  }

  /** Long rows of single characters, as in sequences and haplotypes, read best as lines. */
  private static void addText(Page page, List<String> names, List<List<String>> samples) {
    boolean letters =
        names.size() > MOST_TABLE_COLUMNS
            && samples.stream().flatMap(List::stream).allMatch(cell -> cell.length() == 1);
    int width = Math.min(letters ? MOST_LETTERS : MOST_TABLE_COLUMNS, names.size());
    if (width < names.size()) {
      page.paragraph("The first %s of %s columns:".formatted(width, names.size()));
    }
    if (letters) {
      page.lines(samples.stream().map(row -> String.join("", row.subList(0, width))).toList());
    } else {
      page.table(
          Stream.concat(Stream.of(names), samples.stream())
              .map(row -> row.subList(0, width))
              .toList());
    }
  }
}
