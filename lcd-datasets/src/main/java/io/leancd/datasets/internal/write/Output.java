package io.leancd.datasets.internal.write;

import io.leancd.datasets.internal.load.Recipe;
import java.util.List;
import java.util.Map;

/** Where sheets go. */
public interface Output {
  /** {@code unmodelled} are cells by their column in the training file. */
  void write(Sheet sheet, Map<Integer, List<String>> unmodelled);

  /** Whether rows of this recipe get the training file's columns, modelled or not. */
  default boolean isLikeTraining(Recipe recipe) {
    return false;
  }
}
