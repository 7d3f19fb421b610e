package io.leancd.cli.internal.use;

import io.leancd.api.BadInputException;
import io.leancd.datasets.NumericArray;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The vectors and matrices of an .npz file. */
record NamedArrays(Path file, Map<String, List<Integer>> shapes) {
  static NamedArrays open(Path file) {
    return new NamedArrays(file, NumericArray.shapesIn(file));
  }

  NumericArray matrix(String name) {
    NumericArray array = NumericArray.read(file, name);
    if (array.shape().size() != 2) {
      throw notA("matrix", name);
    }
    return array;
  }

  /** An array that is long on at most one axis, as a row or a column is. */
  float[] vector(String name) {
    NumericArray array = NumericArray.read(file, name);
    if (array.shape().stream().filter(size -> size > 1).count() > 1) {
      throw notA("vector", name);
    }
    double[] values = array.values();
    float[] vector = new float[values.length];
    for (int index = 0; index < vector.length; index++) {
      vector[index] = (float) values[index];
    }
    return vector;
  }

  /** The names and shapes, in words. */
  String contents() {
    return shapes.entrySet().stream()
        .map(
            array ->
                array.getValue().stream()
                    .map(String::valueOf)
                    .collect(Collectors.joining(" x ", array.getKey() + " (", ")")))
        .collect(Collectors.joining(", "));
  }

  private BadInputException notA(String kind, String name) {
    return new BadInputException(
        "'%s' is not a %s; %s has %s.".formatted(name, kind, file, contents()));
  }
}
