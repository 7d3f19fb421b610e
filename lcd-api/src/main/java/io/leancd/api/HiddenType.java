package io.leancd.api;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * What a hidden unit's state h is. Given the visible layer it has a probability, or a density, in
 * proportion to {@code exp(h I − U(h))}, where I is its input with its bias, and U its potential.
 */
public enum HiddenType {
  /** 0 or 1, with {@code U = 0}. */
  BINARY,
  /** Any number, with {@code U = γ h² / 2}. Such units couple the visible ones in pairs only. */
  GAUSSIAN("gamma"),
  /** A number of at least 0, with {@code U = γ h² / 2}. */
  RELU("gamma"),
  /**
   * Any number, with {@code U = γ₊ h² / 2 + δ |h|} above 0, and γ₋ in place of γ₊ below (Tubiana,
   * Cocco and Monasson 2019). A positive δ makes the unit sparse, and a negative one gives it two
   * peaks.
   */
  DRELU("gamma_plus", "gamma_minus", "delta");

  @SuppressWarnings("ImmutableEnumChecker") // It is unmodifiable.
  private final List<String> parameters;

  private final int curvatures;

  HiddenType(String... parameters) {
    this.parameters = Arrays.stream(parameters).map("hidden_"::concat).toList();
    curvatures = (int) Arrays.stream(parameters).filter(name -> name.startsWith("gamma")).count();
  }

  /** The names, as files have them, of the rows of {@link Rbm#potential}. */
  public List<String> parameters() {
    return parameters;
  }

  /** How many of those, from the first, are a γ, and so above 0. */
  public int curvatures() {
    return curvatures;
  }

  public boolean isContinuous() {
    return this != BINARY;
  }

  /** A layer of this type. One of any continuous type counts as Gaussian. */
  public Units units(int size) {
    return isContinuous() ? Units.gaussian(size, 1) : Units.binary(size);
  }

  /** As the setting {@code hidden-type} has it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The type that some settings ask for. */
  public static HiddenType of(Settings settings) {
    return valueOf(settings.get(TrainingSettings.HIDDEN_TYPE).toUpperCase(Locale.ROOT));
  }
}
