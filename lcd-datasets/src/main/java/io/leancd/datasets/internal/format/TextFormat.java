package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.DataSettings;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.RowReader;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Pattern;

/** Tables whose cells are separated by commas, semicolons, tabs, bars or spaces. */
public final class TextFormat implements DataFormat {
  public static final String NAME = "csv";

  private static final Pattern BINARY = Pattern.compile("[\\x00-\\x08\\x0E-\\x19]");

  /** Text that would pass for a table but is none, by how it begins, and what to do with it. */
  private static final Map<String, String> IMPOSTORS =
      Map.of(
          "# STOCKHOLM", "a Stockholm alignment; save it as aligned FASTA",
          "CLUSTAL ", "a Clustal alignment; save it as aligned FASTA",
          "%%MatrixMarket", "in Matrix Market format; save it as .mat or LIBSVM, which stay sparse",
          "# Created by Octave", "in Octave's text format; save it there with -v7",
          "##fileformat=VCF",
              "a VCF file; export its genotypes as a table with a sample in each row");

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
    return !wide && BINARY.matcher(source.head()).find();
  }

  @Override
  public RowReader open(DataSource source, Settings settings, Monitor monitor) throws IOException {
    if (isBinary(source) && !settings.has(DataSettings.ENCODING)) {
      throw new BadInputException(
          "%s is neither UTF-8 text nor in a known format; save it as CSV, .npy or .mat (plain, gzipped or zipped), or name its --encoding."
              .formatted(source.file()));
    }
    String start = settings.has(DataSettings.SKIP) ? "" : start(source);
    IMPOSTORS.forEach(
        (opening, remedy) -> {
          if (start.startsWith(opening)) {
            throw new BadInputException("%s is %s.".formatted(source.file(), remedy));
          }
        });
    TextSample sample = TextSample.read(source, settings);
    TableHead head = TableHead.find(source.file(), sample, settings, monitor);
    RowReader rows =
        Opening.with(
            Records.fields(source, settings, sample.separator()),
            records -> new TableRows(source.file(), records, head, monitor));
    return ArrayRows.samplesLast(settings, false) ? new TransposedTable(source.file(), rows) : rows;
  }
}
