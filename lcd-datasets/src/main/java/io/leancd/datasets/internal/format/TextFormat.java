package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.DataSettings;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.RowReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tables whose cells are separated by commas, semicolons, tabs, bars or spaces. */
public final class TextFormat implements DataFormat {
  public static final String NAME = "csv";

  private static final Pattern BINARY = Pattern.compile("[\\x00-\\x08\\x0E-\\x19]");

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

  /** The start of a text file, near enough in any Unicode encoding to tell its format. */
  static String start(DataSource source) {
    return source.head().replaceAll("[^\\t\\r\\n -~]", "").stripLeading();
  }

  @Override
  public RowReader open(DataSource source, Settings settings, Monitor monitor) throws IOException {
    boolean wide =
        source.startsWith("\377\376")
            || source.startsWith("\376\377")
            || settings.has(DataSettings.ENCODING);
    if (!wide && BINARY.matcher(source.head()).find()) {
      throw new BadInputException(
          "%s is neither UTF-8 text nor in a known format; save it as CSV, .npy or .mat (plain, gzipped or zipped), or name its --encoding."
              .formatted(source.file()));
    }
    TextSample sample = TextSample.read(source, settings);
    TableHead head = new TableHead(source.file(), sample, settings, monitor);
    RowReader rows =
        Opening.with(
            Records.fields(source, settings, sample.separator()),
            records -> new Rows(source.file(), records, head, monitor));
    return ArrayRows.samplesLast(settings, false) ? new TransposedTable(source.file(), rows) : rows;
  }

  private static final class Rows implements RowReader {
    private final Path file;
    private final Records records;
    private final TableHead head;
    private final Monitor monitor;

    Rows(Path file, Records records, TableHead head, Monitor monitor) {
      this.file = file;
      this.records = records;
      this.head = head;
      this.monitor = monitor;
      head.layout.names().forEach(name -> records.decoded(name, head.firstDataLine - 1));
    }

    @Override
    public Layout layout() {
      return head.layout;
    }

    @Override
    public boolean next(double[] cells) throws IOException {
      do {
        if (!records.next()) {
          if (records.emptyRows() > 0) {
            monitor.note(
                "%s: skipped %s of empty cells (write ? for a missing cell)."
                    .formatted(file, Words.count(records.emptyRows(), "row")));
          }
          return false;
        }
      } while (records.line() < head.firstDataLine || isComment());
      if (!fits()) {
        throw new BadInputException(
            "%s, line %d has %s, but the table has %d columns; mend the line, writing ? for a missing cell and quotes around text with a separator."
                .formatted(
                    file,
                    records.line(),
                    Words.count(records.size(), "cell"),
                    head.margin + head.width));
      }
      for (int column = 0; column < head.width; column++) {
        cells[column] = records.number(head.margin + column, head.syntax);
      }
      return true;
    }

    private boolean isComment() {
      String first = records.text(0);
      return first.startsWith("#") && (!fits() || first.equals("#") || first.startsWith("# "));
    }

    private boolean fits() {
      int end = head.margin + head.width;
      return records.size() >= end && areEmpty(0, head.margin) && areEmpty(end, records.size());
    }

    private boolean areEmpty(int from, int to) {
      return from == to || IntStream.range(from, to).allMatch(records::isEmpty);
    }

    @Override
    public String text(int column) {
      return Cells.unguard(records.decoded(records.text(head.margin + column), line()));
    }

    @Override
    public long line() {
      return records.line();
    }

    @Override
    public void close() throws IOException {
      records.close();
    }
  }
}
