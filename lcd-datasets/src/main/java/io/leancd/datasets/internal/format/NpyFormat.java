package io.leancd.datasets.internal.format;

import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.RowReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** One NumPy array. */
public final class NpyFormat implements DataFormat {
  @Override
  public String name() {
    return "npy";
  }

  @Override
  public String summary() {
    return "A NumPy array of numbers or booleans";
  }

  @Override
  public boolean recognizes(DataSource source) {
    return source.startsWith(NpyHeader.MAGIC);
  }

  @Override
  public RowReader open(DataSource source, Settings settings, Monitor monitor) throws IOException {
    return rows(source.file(), source.open(), source.mostBytes(), settings);
  }

  static RowReader rows(Path file, InputStream stream, long mostBytes, Settings settings)
      throws IOException {
    return Opening.with(
        stream,
        in -> {
          NpyHeader header = NpyHeader.read(in);
          return new ArrayRows(
              file,
              header.shape(),
              header.columnMajor(),
              ArrayRows.samplesLast(settings, false),
              header.elements(file, in, mostBytes));
        });
  }
}
