package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.RowReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** The rows of a text table. */
final class TableRows implements RowReader {
  private final Path file;
  private final Records records;
  private final TableHead head;
  private final Monitor monitor;
  private int comments;
  private int rows;
  private long lastLine;
  private long blankLinesWithin;
  private int emptyRowsAbove;
  private int emptyRowsWithin;

  TableRows(Path file, Records records, TableHead head, Monitor monitor) {
    this.file = file;
    this.records = records;
    this.head = head;
    this.monitor = monitor;
    if (head.end() == 1) {
      records.keepQuotedBlanks();
    }
    head.layout().names().forEach(name -> records.decoded(name, head.firstDataLine() - 1));
  }

  @Override
  public Layout layout() {
    return head.layout();
  }

  @Override
  public boolean next(double[] cells) throws IOException {
    if (!advance()) {
      reportBlanks();
      noteSkipped(comments, "comment", "(put a first cell that begins with # in quotes)");
      return false;
    }
    if (rows++ == 0) {
      emptyRowsAbove = records.emptyRows();
    }
    emptyRowsWithin = records.emptyRows() - emptyRowsAbove;
    if (records.swallowedARow(head.end())) {
      throw new BadInputException(
          "%s, line %d: a quote is not closed, and takes in the rows below; close or remove it."
              .formatted(file, line()));
    }
    if (!fits()) {
      throw new BadInputException(
          "%s, line %d has %s, but the table has %d; mend the line, writing ? for a missing cell and quotes around text with a separator%s."
              .formatted(
                  file,
                  line(),
                  Words.count(records.size(), "cell"),
                  head.end(),
                  head.end() <= 2 ? ", or add `data.decimal=comma` if that is the mark" : ""));
    }
    records.numbers(head.margin(), head.syntax(), cells);
    return true;
  }

  private boolean advance() throws IOException {
    while (records.next()) {
      if (line() >= head.firstDataLine()) {
        blankLinesWithin += lastLine > 0 ? line() - lastLine - 1 : 0;
        lastLine = line();
        if (!isComment()) {
          return true;
        }
        comments++;
      }
    }
    return false;
  }

  /** A blank between two rows may be a row of missing cells, unless all rows are spaced so. */
  private void reportBlanks() {
    long doubtful =
        head.end() > 1
            ? emptyRowsWithin
            : blankLinesWithin == rows - 1 && rows > 2 ? 0 : blankLinesWithin;
    if (doubtful > 0) {
      monitor.warning(
          "empty-rows",
          "%s: skipped %s of empty cells within the table; if they are samples, write ? for a missing cell."
              .formatted(file, Words.count(doubtful, "row")));
    } else {
      noteSkipped(records.emptyRows(), "row", "of empty cells (write ? for a missing cell)");
    }
  }

  private void noteSkipped(int count, String noun, String rest) {
    if (count > 0) {
      monitor.note("%s: skipped %s %s.".formatted(file, Words.count(count, noun), rest));
    }
  }

  /** Ids such as #12 and errors such as #N/A are cells. */
  private boolean isComment() {
    return records.beginsWithHash()
        && (!fits() || records.text(0).equals("#") || records.text(0).startsWith("# "));
  }

  private boolean fits() {
    return records.size() >= head.end()
        && areEmpty(0, head.margin())
        && areEmpty(head.end(), records.size());
  }

  private boolean areEmpty(int from, int to) {
    return from == to || IntStream.range(from, to).allMatch(records::isEmpty);
  }

  @Override
  public String text(int column) {
    return Cells.unguard(records.decoded(records.text(head.margin() + column), line()));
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
