package io.leancd.datasets;

import io.leancd.api.BadInputException;
import io.leancd.api.spi.Plugins;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.format.ForeignFormats;
import io.leancd.datasets.internal.format.NpzFormat;
import io.leancd.datasets.internal.load.Input;
import io.leancd.datasets.spi.DataSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** An array of any rank from a NumPy file, such as weights to import. Immutable. */
public final class NumericArray {
  private final List<Integer> shape;
  private final double[] values;

  private NumericArray(List<Integer> shape, double[] values) {
    this.shape = List.copyOf(shape);
    this.values = values;
  }

  /** The shapes of an .npz file's arrays of numbers, by name. */
  public static Map<String, List<Integer>> shapesIn(Path npz) {
    try {
      DataSource source = DataSource.of(npz);
      NpzFormat format = new NpzFormat();
      ForeignFormats.refuseInPlaceOf(
          format, source, Plugins.installed(), "save its arrays with numpy.savez");
      return format.variables(source);
    } catch (IOException e) {
      throw Input.unreadable(npz, e);
    }
  }

  /** Reads one array of an .npz file. An unknown name is refused with the known ones. */
  public static NumericArray read(Path npz, String name) {
    Map<String, List<Integer>> shapes = shapesIn(npz);
    List<Integer> shape = shapes.get(name);
    if (shape == null) {
      throw new BadInputException(
          "%s has no array of numbers named %s; choose one of %s."
              .formatted(npz, Words.quote(name), Words.some(List.copyOf(shapes.keySet()))));
    }
    try {
      return new NumericArray(shape, NpzFormat.values(DataSource.of(npz), name));
    } catch (IOException e) {
      throw Input.unreadable(npz, e);
    }
  }

  public List<Integer> shape() {
    return shape;
  }

  /** All numbers, with the last axis running fastest, whichever order the file has. */
  public double[] values() {
    return values.clone();
  }
}
