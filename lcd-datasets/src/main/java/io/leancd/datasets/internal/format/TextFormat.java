package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.RowReader;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tables whose cells are separated by commas, semicolons, tabs, bars or spaces. */
public final class TextFormat implements DataFormat {
  public static final String NAME = "csv";

  private static final Pattern BINARY = Pattern.compile("[\\x00-\\x08\\x0E-\\x19]");

  /** ColabFold ends each alignment with a NUL. */
  private static final Pattern END_MARK = Pattern.compile("\\n\\x00(?=[>#\\r\\n]|$)");

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String summary() {
    return "Text tables: CSV, TSV or separated by spaces, with or without a header";
  }

  /** Never, since it reads what no other format claims. */
  @Override
  public boolean recognizes(DataSource source) {
    return false;
  }

  /**
   * The start of a text file, near enough in any Unicode encoding to tell its format; else nothing.
   */
  static String start(DataSource source) {
    return isBinary(source) ? "" : source.head().replaceAll("[^\\t\\r\\n -~]", "").stripLeading();
  }

  private static boolean isBinary(DataSource source) {
    boolean wide = source.startsWith("\377\376") || source.startsWith("\376\377");
    return !wide && BINARY.matcher(END_MARK.matcher(source.head()).replaceAll("")).find();
  }

  @Override
  public RowReader open(DataSource source, Settings settings, Monitor monitor) throws IOException {
    ForeignFormats.refuse(source, settings.has(DataKeys.SKIP) ? "" : start(source));
    if (isBinary(source) && !settings.has(DataKeys.ENCODING)) {
      throw new BadInputException(
          "%s is neither UTF-8 text nor in a known format; save it as CSV, .npy or .mat (plain, gzipped or zipped), or name its `data.encoding`."
              .formatted(source.file()));
    }

    TextSample sample = TextSample.read(source, settings);
    Optional<Packing> packed = Packing.of(source.file(), sample, settings, monitor);
    if (packed.isPresent()) {
      return new PackedLines(
          source.file(), Records.fields(source, settings, sample.separator()), packed.get());
    }
    TableHead head = TableHead.find(source, sample, settings, monitor);
    RowReader rows =
        Opening.with(
            Records.fields(source, settings, sample.separator()),
            records -> new TableRows(source.file(), records, head, monitor));
    return ArrayRows.samplesLast(settings, false)
        ? new TransposedTable(
            source.file(), rows, Hints.areCategories(settings) && !Hints.asFirstRelease(settings))
        : rows;
  }
}
