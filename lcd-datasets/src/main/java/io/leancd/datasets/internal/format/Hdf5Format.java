package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.RowReader;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The arrays of numbers in an HDF5 file, by their paths. */
public final class Hdf5Format implements DataFormat {
  @Override
  public String name() {
    return "hdf5";
  }

  @Override
  public String summary() {
    return "Arrays in an HDF5 file, as h5py writes them";
  }

  @Override
  public boolean isReplaceable() {
    return true;
  }

  /** The signature may follow a block of the writer's own, as MATLAB's does. */
  @Override
  public boolean recognizes(DataSource source) {
    return !MatFormat.isHdf5(source)
        && IntStream.of(0, 512, 1024, 2048)
            .anyMatch(at -> source.head().startsWith("\211HDF\r\n\032\n", at));
  }

  @Override
  public Map<String, List<Integer>> variables(DataSource source) throws IOException {
    Map<String, List<Integer>> shapes = shapes(source, false);
    if (shapes.isEmpty()) {
      throw new BadInputException(
          "%s holds no array of real numbers; save the matrix as a dataset of its own."
              .formatted(source.file()));
    }
    return shapes;
  }

  @Override
  public RowReader open(DataSource source, Settings settings, Monitor monitor) throws IOException {
    return rows(source, false, settings, monitor);
  }

  static Map<String, List<Integer>> shapes(DataSource source, boolean matlab) throws IOException {
    try (Hdf5File file = Hdf5File.open(source, matlab)) {
      return file.shapes();
    }
  }

  static RowReader rows(DataSource source, boolean matlab, Settings settings, Monitor monitor)
      throws IOException {
    String name = settings.get(DataKeys.VARIABLE);
    return Opening.with(
        Hdf5File.open(source, matlab),
        file -> {
          List<Integer> shape = file.shape(name);
          boolean samplesLast =
              Orientation.samplesLast(
                  source.file() + ": " + name,
                  shape,
                  matlab && shape.size() > 2,
                  settings,
                  monitor);
          if (!file.isSparse(name)) {
            return new ArrayRows(source.file(), shape, matlab, samplesLast, file.cells(name));
          }
          try (file) {
            return new SparseRows(source.file(), file.sparse(name), samplesLast);
          }
        });
  }
}
