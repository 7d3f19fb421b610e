package io.leancd.api;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The type and number of a layer's units. Immutable. */
public final class Units {
  /** The most units in a layer: with more, 32-bit sums would leave a weight under ten bits. */
  public static final int MOST = 1 << 20;

  /** What a unit's state is. */
  public enum Type {
    /** 0 or 1. */
    BINARY,
    /** A real number, normally distributed given the hidden layer. */
    GAUSSIAN,
    /** 0 or 1, with exactly one 1 among the consecutive units of each column. */
    CATEGORICAL
  }

  private final Type type;
  private final int size;
  private final double sigma;
  private final float[] ownSigmas;
  private final List<Integer> categories;
  private final int classes;
  private final int[] firstUnits;

  private Units(Type type, long size, double sigma, List<Integer> categories) {
    this(type, size, sigma, new float[0], categories, 0);
  }

  private Units(
      Type type,
      long size,
      double sigma,
      float[] ownSigmas,
      List<Integer> categories,
      int classes) {
    if (size < 1 || size > MOST) {
      throw new BadInputException("A layer needs 1 to %d units, not %d.".formatted(MOST, size));
    }
    this.type = type;
    this.size = (int) size;
    this.sigma = sigma;
    this.ownSigmas = ownSigmas;
    this.classes = classes;
    this.categories = List.copyOf(categories);
    firstUnits = new int[categories.size() + 1];
    for (int column = 0; column < categories.size(); column++) {
      firstUnits[column + 1] = firstUnits[column] + this.categories.get(column);
    }
  }

  public static Units binary(int size) {
    return new Units(Type.BINARY, size, 1, List.of());
  }

  /** Units with {@code v | h ~ N(a + Wh, sigma²)}. */
  public static Units gaussian(int size, double sigma) {
    return new Units(Type.GAUSSIAN, size, checked(sigma), List.of());
  }

  /** Gaussian units that each have a standard deviation of their own, as training learns them. */
  public static Units gaussian(float[] sigmas) {
    double logs = 0;
    for (float own : sigmas) {
      logs += StrictMath.log(checked(own));
    }
    return new Units(
        Type.GAUSSIAN,
        sigmas.length,
        StrictMath.exp(logs / sigmas.length),
        sigmas.clone(),
        List.of(),
        0);
  }

  private static double checked(double sigma) {
    if (!(sigma > 0 && Double.isFinite(sigma))) {
      throw new BadInputException("Sigma must be a number above 0, not " + sigma + ".");
    }
    return sigma;
  }

  /** One unit for each state of each column, given the columns' numbers of states. */
  public static Units categorical(List<Integer> categories) {
    if (categories.stream().anyMatch(states -> states < 1)) {
      throw new BadInputException("A categorical column needs at least one state.");
    }
    return new Units(
        Type.CATEGORICAL, categories.stream().mapToLong(Integer::longValue).sum(), 1, categories);
  }

  /**
   * These units followed by a target: one categorical column of so many classes, whatever the type
   * of the others.
   */
  public Units withClasses(int count) {
    if (count < 2 || classes > 0) {
      throw new BadInputException("Units take one target, which needs at least 2 classes.");
    }
    if (isContinuous() && !hasOwnSigmas()) {
      float[] sigmas = new float[size];
      Arrays.fill(sigmas, (float) sigma);
      return gaussian(sigmas).withClasses(count);
    }
    List<Integer> all =
        categories.isEmpty()
            ? categories
            : Stream.concat(categories.stream(), Stream.of(count)).toList();
    return new Units(type, (long) size + count, sigma, ownSigmas, all, count);
  }

  /** The units before the target, or all if there is none. */
  public Units withoutClasses() {
    return classes == 0
        ? this
        : new Units(
            type,
            size - classes,
            sigma,
            ownSigmas,
            categories.subList(0, Math.max(0, categories.size() - 1)),
            0);
  }

  /** The classes of the target, whose units come last; 0 without one. */
  public int classes() {
    return classes;
  }

  /** That of all units but a target's. */
  public Type type() {
    return type;
  }

  public int size() {
    return size;
  }

  /**
   * The standard deviation of Gaussian units, or the geometric mean if they {@link #hasOwnSigmas};
   * 1 for the others.
   */
  public double sigma() {
    return sigma;
  }

  /** One unit's standard deviation; 1 unless it is Gaussian. */
  public double sigma(int unit) {
    return Objects.checkIndex(unit, size) >= size - classes
        ? 1
        : hasOwnSigmas() ? ownSigmas[unit] : sigma;
  }

  /** Whether {@link #sigma(int)} may differ from unit to unit. */
  public boolean hasOwnSigmas() {
    return ownSigmas.length > 0;
  }

  /** The number of states of each categorical column; empty for other units. */
  public List<Integer> categories() {
    return categories;
  }

  /** Whether a state is any real number, and not 0 or 1. */
  public boolean isContinuous() {
    return type == Type.GAUSSIAN;
  }

  /** The variables: a categorical column counts once, whatever its number of states. */
  public int columns() {
    return categories.isEmpty() ? size - Math.max(0, classes - 1) : categories.size();
  }

  /** Whether exactly one of a column's units is on. */
  public boolean isOneHot(int column) {
    return !categories.isEmpty() || column == size - classes;
  }

  /** Where a column's units begin, both from 0. After the last column, it is {@link #size}. */
  public int firstUnit(int column) {
    if (!categories.isEmpty()) {
      return firstUnits[column];
    }
    return Objects.checkIndex(column, columns() + 1) == columns() ? size : column;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Units that
        && type == that.type
        && size == that.size
        && sigma == that.sigma
        && Arrays.equals(ownSigmas, that.ownSigmas)
        && classes == that.classes
        && categories.equals(that.categories);
  }

  @Override
  public int hashCode() {
    return Objects.hash(type, size, sigma, categories, classes);
  }

  @Override
  public String toString() {
    return (size - classes)
        + " "
        + type.name().toLowerCase(Locale.ROOT)
        + (classes == 0 ? "" : " + " + classes + " target");
  }
}
