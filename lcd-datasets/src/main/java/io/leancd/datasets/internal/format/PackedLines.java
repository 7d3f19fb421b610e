package io.leancd.datasets.internal.format;

import com.google.common.base.Ascii;
import io.leancd.api.BadInputException;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.RowReader;
import java.io.IOException;
import java.nio.file.Path;

/** The rows of a file with a {@link Packing}. */
final class PackedLines implements RowReader {
  private final Path file;
  private final Records records;
  private final Packing packing;
  private final Layout layout;
  private final int first;
  private String sites = "";

  PackedLines(Path file, Records records, Packing packing) {
    this.file = file;
    this.records = records;
    this.packing = packing;
    layout = packing.layout();
    first = packing.named() ? 1 : 0;
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public boolean next(double[] cells) throws IOException {
    do {
      if (!records.next()) {
        return false;
      }
    } while (line() < packing.firstDataLine() || (records.beginsWithHash() && !fits()));
    if (!fits()) {
      throw new BadInputException(
          "%s, line %d is not %s%d characters, as the others are; align the rows, or add `data.format=csv` if this is a table."
              .formatted(file, line(), packing.named() ? "a name and " : "", packing.sites()));
    }
    sites = Cells.unguard(records.decoded(records.text(first), line()));
    sites = packing.foldsCase() ? Ascii.toUpperCase(sites) : sites;
    cells[0] = Double.NaN;
    for (int site = 0; site < sites.length(); site++) {
      char cell = sites.charAt(site);
      cells[first + site] = cell >= '0' && cell <= '9' ? cell - '0' : Double.NaN;
    }
    return true;
  }

  private boolean fits() {
    return records.size() == first + 1
        && Cells.unguard(records.text(first)).length() == packing.sites();
  }

  @Override
  public String text(int column) {
    return column < first
        ? Cells.unguard(records.decoded(records.text(0), line()))
        : String.valueOf(sites.charAt(column - first));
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
