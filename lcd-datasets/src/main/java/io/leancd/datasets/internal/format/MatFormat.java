package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.RowReader;
import java.io.EOFException;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** MATLAB's format 5, which it writes with -v6 and -v7. */
public final class MatFormat implements DataFormat {
  private static final String CUSTOMARY_TEXT = "MATLAB 5.0 MAT-file";

  @Override
  public String name() {
    return "mat";
  }

  @Override
  public String summary() {
    return "MATLAB arrays, dense or sparse, saved with -v7 or -v6";
  }

  @Override
  public boolean recognizes(DataSource source) {
    // The text is customary; the version and the byte order are required.
    return source.startsWith(CUSTOMARY_TEXT)
        || source.startsWith("MATLAB 7.3 MAT")
        || source.head().startsWith("\0\1IM", MatVariables.VERSION_OFFSET)
        || source.head().startsWith("\1\0MI", MatVariables.VERSION_OFFSET);
  }

  @Override
  public Map<String, List<Integer>> variables(DataSource source) throws IOException {
    if (source.startsWith("MATLAB 7.3")) {
      throw new BadInputException(
          "%s is in MATLAB's format 7.3; load it there and save it again with save('data.mat', '-v7')."
              .formatted(source.file()));
    }
    Map<String, List<Integer>> shapes = new LinkedHashMap<>();
    try (MatVariables variables = new MatVariables(source)) {
      while (variables.next()) {
        shapes.putIfAbsent(variables.name(), variables.shape());
      }
    }
    if (shapes.isEmpty()) {
      throw new BadInputException(
          "%s holds no whole array of real numbers; save the matrix itself, outside any struct or cell."
              .formatted(source.file()));
    }
    return shapes;
  }

  @Override
  public RowReader open(DataSource source, Settings settings, Monitor monitor) throws IOException {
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
          boolean samplesLast = ArrayRows.samplesLast(settings, shape.size() > 2);
          if (!settings.has(DataKeys.SAMPLES)) {
            explain(source.file() + ": " + name, shape, samplesLast, monitor);
          }
          if (!variables.isSparse()) {
            return new ArrayRows(source.file(), shape, true, samplesLast, variables.cells());
          }
          try (variables) {
            return new SparseRows(source.file(), variables, samplesLast);
          }
        });
  }

  /** Both ways round are common in MATLAB. Samples usually outnumber their features. */
  private static void explain(
      String what, List<Integer> shape, boolean samplesLast, Monitor monitor) {
    String reading =
        "%s is %s, and %s."
            .formatted(
                what,
                Words.shape(shape),
                samplesLast
                    ? "the last axis is taken to count the samples; if the first does, add"
                        + " `data.samples=rows`"
                    : "each row is taken as a sample; if each column is one, add"
                        + " `data.samples=columns`");
    if (shape.get(samplesLast ? shape.size() - 1 : 0) < Collections.max(shape)) {
      monitor.warning("orientation", reading);
    } else {
      monitor.note(reading);
    }
  }
}
