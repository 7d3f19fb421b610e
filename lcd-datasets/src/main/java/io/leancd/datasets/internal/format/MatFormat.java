package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.RowReader;
import java.io.EOFException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** MATLAB's format 5, which it writes with -v6 and -v7, and its format 7.3, which is HDF5. */
public final class MatFormat implements DataFormat {
  private static final String CUSTOMARY_TEXT = "MATLAB 5.0 MAT-file";

  @Override
  public String name() {
    return "mat";
  }

  @Override
  public String summary() {
    return "MATLAB arrays, dense or sparse, saved with -v6, -v7 or -v7.3";
  }

  @Override
  public boolean recognizes(DataSource source) {
    // The text is customary; the version and the byte order are required.
    return source.startsWith(CUSTOMARY_TEXT)
        || isHdf5(source)
        || source.head().startsWith("\0\1IM", MatVariables.VERSION_OFFSET)
        || source.head().startsWith("\1\0MI", MatVariables.VERSION_OFFSET);
  }

  @Override
  public Map<String, List<Integer>> variables(DataSource source) throws IOException {
    Map<String, List<Integer>> shapes =
        isHdf5(source) ? Hdf5Format.shapes(source, true) : shapes(source);
    if (shapes.isEmpty()) {
      throw new BadInputException(
          "%s holds no whole array of real numbers; save the matrix itself, outside any struct or cell."
              .formatted(source.file()));
    }
    return shapes;
  }

  static boolean isHdf5(DataSource source) {
    return source.startsWith("MATLAB 7.3 MAT");
  }

  private static Map<String, List<Integer>> shapes(DataSource source) throws IOException {
    Map<String, List<Integer>> shapes = new LinkedHashMap<>();
    try (MatVariables variables = new MatVariables(source)) {
      while (variables.next()) {
        shapes.putIfAbsent(variables.name(), variables.shape());
      }
    }
    return shapes;
  }

  @Override
  public RowReader open(DataSource source, Settings settings, Monitor monitor) throws IOException {
    if (isHdf5(source)) {
      return Hdf5Format.rows(source, true, settings, monitor);
    }
    String name = settings.get(DataKeys.VARIABLE);
    return Opening.with(
        new MatVariables(source),
        variables -> {
          do {
            if (!variables.next()) {
              throw new EOFException();
            }
          } while (!variables.name().equals(name));
          List<Integer> shape = variables.shape();
          boolean samplesLast =
              Orientation.samplesLast(
                  source.file() + ": " + name, shape, shape.size() > 2, settings, monitor);
          if (!variables.isSparse()) {
            return new ArrayRows(source.file(), shape, true, samplesLast, variables.cells());
          }
          try (variables) {
            return new SparseRows(source.file(), variables.sparse(), samplesLast);
          }
        });
  }
}
