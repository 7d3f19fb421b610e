package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.DataSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A text table's cells as they are spelled, with any header as the first row. */
public final class PlainTable {
  private PlainTable() {}

  /** {@code lines} hears the line of each row. */
  public static List<List<String>> read(DataSource source, LongConsumer lines) throws IOException {
    ForeignFormats.refuse(source, TextFormat.start(source));
    Settings settings = Settings.defaults().with(TrainingSettings.VISIBLE, "table");
    TextSample sample = TextSample.read(source, settings);
    List<List<String>> rows = new ArrayList<>();
    try (Records records = Records.fields(source, settings, sample.separator())) {
      while (records.next()) {
        boolean comment =
            records.beginsWithHash()
                && (records.text(0).matches("#( .*)?") || records.size() != sample.fields());
        if (records.line() > sample.skipped()
            && !comment
            && !(rows.isEmpty() && isTitle(records, sample))) {
          rows.add(
              records.texts().stream()
                  .map(cell -> decoded(source, records, cell))
                  .collect(Collectors.toCollection(ArrayList::new)));
          lines.accept(records.line());
          fit(source, records, rows);
        }
      }
    }
    if (rows.isEmpty()) {
      throw new BadInputException("%s is empty; give a file with rows.".formatted(source.file()));
    }
    return rows;
  }

  private static boolean isTitle(Records records, TextSample sample) {
    return sample.filledColumns() > 2
        ? IntStream.range(0, records.size()).filter(cell -> !records.isEmpty(cell)).count() == 1
        : records.size() < sample.fields() && records.text(0).contains(" ");
  }

  private static String decoded(DataSource source, Records records, String cell) {
    if (cell.indexOf('\uFFFD') >= 0) {
      throw new BadInputException(
          "%s, line %d is not valid text; save the file as CSV in UTF-8."
              .formatted(source.file(), records.line()));
    }
    return Cells.unguard(cell);
  }

  /** Gives the last row the width of the first, where that loses nothing. */
  private static void fit(DataSource source, Records records, List<List<String>> rows) {
    List<String> first = rows.get(0);
    List<String> last = rows.get(rows.size() - 1);
    while (last.size() > first.size() && last.get(last.size() - 1).isEmpty()) {
      last.remove(last.size() - 1);
    }
    if (last.size() != first.size() || records.swallowedARow(first.size())) {
      throw new BadInputException(
          "%s, line %d has %s, but the first line has %d; make them equal, with quotes around text that has a separator."
              .formatted(
                  source.file(), records.line(), Words.count(last.size(), "cell"), first.size()));
    }
  }
}
