package io.leancd.datasets.internal.load;

import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import java.util.Arrays;
import java.util.Optional;

/** The cells that a type of unit takes. Preparing data needs to know no more of the type. */
public enum CellKind {
  PROBABILITIES("binary"),
  NUMBERS("gaussian"),
  CATEGORIES("categorical"),
  TABLE("table");

  private final String visible;

  CellKind(String visible) {
    this.visible = visible;
  }

  public static CellKind of(Units units) {
    return !units.categories().isEmpty()
        ? CATEGORIES
        : units.isContinuous() ? NUMBERS : PROBABILITIES;
  }

  /** Whether cells are kept as they are spelled, and become states. */
  boolean hasStates() {
    return this == CATEGORIES || this == TABLE;
  }

  /** That of the setting {@code visible}, if it is given. */
  static Optional<CellKind> askedBy(Settings settings) {
    return settings
        .find(TrainingSettings.VISIBLE)
        .flatMap(
            name -> Arrays.stream(values()).filter(kind -> kind.visible.equals(name)).findFirst());
  }

  /** The value of the setting {@code visible} that asks for these cells. */
  String visible() {
    return visible;
  }
}
