package io.leancd.cli.internal.use;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Doubles;
import io.leancd.api.BadInputException;
import io.leancd.datasets.NumericArray;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The arrays of a file, whose names may have a group before a slash. */
record NamedArrays(Path file, Map<String, List<Integer>> shapes) {
  private static final int MOST_LISTED = 30;

  static NamedArrays open(Path file) {
    return new NamedArrays(file, NumericArray.shapesIn(file));
  }

  /**
   * The array that an option gave, or else the only one of a usual name in a group, or in any if
   * that is empty.
   */
  String name(@Nullable String given, String option, String group, String... usual) {
    if (given != null) {
      return given.replaceFirst("^/", "");
    }
    for (String name : usual) {
      if (shapes.containsKey(group + name)) {
        return group + name;
      }
      List<String> inGroups =
          shapes.keySet().stream().filter(path -> path.endsWith("/" + name)).toList();
      if (group.isEmpty() && inGroups.size() == 1) {
        return inGroups.get(0);
      }
    }
    throw new BadInputException("%s has %s; name one with %s.".formatted(file, contents(), option));
  }

  /** Empty for an unknown name. */
  List<Integer> shape(String name) {
    return shapes.getOrDefault(name, List.of());
  }

  NumericArray read(String name) {
    return NumericArray.read(file, name);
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

  /** An array of bytes, as UTF-8. */
  String text(String name) {
    return new String(Bytes.toArray(Doubles.asList(read(name).values())), StandardCharsets.UTF_8);
  }

  /** The names and shapes, in words. */
  private String contents() {
    return shapes.entrySet().stream()
        .limit(MOST_LISTED)
        .map(array -> array.getKey() + " (" + inWords(array.getValue()) + ")")
        .collect(
            Collectors.joining(
                ", ",
                "",
                shapes.size() > MOST_LISTED ? " and more, which 'lcd inspect' lists" : ""));
  }

  static String inWords(List<Integer> shape) {
    return shape.stream().map(String::valueOf).collect(Collectors.joining(" x "));
  }

  private BadInputException notA(String kind, String name) {
    return new BadInputException(
        "'%s' is not a %s; %s has %s.".formatted(name, kind, file, contents()));
  }
}
