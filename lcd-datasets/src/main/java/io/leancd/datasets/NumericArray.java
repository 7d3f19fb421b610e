package io.leancd.datasets;

import com.google.common.math.LongMath;
import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.format.ForeignFormats;
import io.leancd.datasets.internal.format.NpzFormat;
import io.leancd.datasets.internal.load.Input;
import io.leancd.datasets.spi.DataSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** An array of any rank from an .npz, MATLAB or HDF5 file, such as weights to import. Immutable. */
public final class NumericArray {
  private final List<Integer> shape;
  private final double[] values;

  private NumericArray(List<Integer> shape, double[] values) {
    this.shape = List.copyOf(shape);
    this.values = values;
  }

  /** The shapes of a file's arrays of numbers, by name. */
  public static Map<String, List<Integer>> shapesIn(Path file) {
    return open(file).variables();
  }

  private static Input open(Path file) {
    Input input = Input.open(file, Settings.defaults(), Plugins.installed());
    if (input.variables().isEmpty()) {
      try {
        ForeignFormats.refuse(DataSource.of(file), "");
      } catch (IOException e) {
        throw Input.unreadable(file, e);
      }
      throw new BadInputException(
          "%s is in the format %s, and has no named arrays; save its arrays with numpy.savez."
              .formatted(file, input.format()));
    }
    return input;
  }

  /** Reads one array. An unknown name is refused with the known ones. */
  public static NumericArray read(Path file, String name) {
    Input input = open(file);
    Map<String, List<Integer>> shapes = input.variables();
    List<Integer> shape = shapes.get(name);
    if (shape == null) {
      throw new BadInputException(
          "%s has no array of numbers named %s; choose one of %s."
              .formatted(file, Words.quote(name), Words.some(List.copyOf(shapes.keySet()))));
    }
    if (input.format().equals("npz")) {
      try {
        return new NumericArray(shape, NpzFormat.values(DataSource.of(file), name));
      } catch (IOException e) {
        throw Input.unreadable(file, e);
      }
    }
    double[] values =
        Limits.wholeArray(
            file + " (" + name + ")",
            shape.stream().mapToLong(Integer::longValue).reduce(1, LongMath::saturatedMultiply));
    return input
        .with(Settings.defaults().with(DataKeys.VARIABLE, name).with(DataKeys.SAMPLES, "rows"))
        .read(
            Monitor.SILENT,
            reader -> {
              double[] row = new double[reader.layout().columns()];
              for (int at = 0; reader.next(row); at += row.length) {
                System.arraycopy(row, 0, values, at, row.length);
              }
              return new NumericArray(shape, values);
            });
  }

  public List<Integer> shape() {
    return shape;
  }

  /** All numbers, with the last axis running fastest, whichever order the file has. */
  public double[] values() {
    return values.clone();
  }
}
