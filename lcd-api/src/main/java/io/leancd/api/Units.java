package io.leancd.api;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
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
  private final List<Integer> categories;
  private final int[] firstUnits;

  private Units(Type type, long size, double sigma, List<Integer> categories) {
    if (size < 1 || size > MOST) {
      throw new BadInputException("A layer needs 1 to %d units, not %d.".formatted(MOST, size));
    }
    this.type = type;
    this.size = (int) size;
    this.sigma = sigma;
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
    if (!(sigma > 0 && Double.isFinite(sigma))) {
      throw new BadInputException("Sigma must be a number above 0, not " + sigma + ".");
    }
    return new Units(Type.GAUSSIAN, size, sigma, List.of());
  }

  /** One unit for each state of each column, given the columns' numbers of states. */
  public static Units categorical(List<Integer> categories) {
    if (categories.stream().anyMatch(states -> states < 1)) {
      throw new BadInputException("A categorical column needs at least one state.");
    }
    return new Units(
        Type.CATEGORICAL, categories.stream().mapToLong(Integer::longValue).sum(), 1, categories);
  }

  public Type type() {
    return type;
  }

  public int size() {
    return size;
  }

  /** The standard deviation of Gaussian units; 1 for the others. */
  public double sigma() {
    return sigma;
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
    return categories.isEmpty() ? size : categories.size();
  }

  /** Where a column's units begin, both from 0. After the last column, it is {@link #size}. */
  public int firstUnit(int column) {
    return categories.isEmpty() ? Objects.checkIndex(column, size + 1) : firstUnits[column];
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Units that
        && type == that.type
        && size == that.size
        && sigma == that.sigma
        && categories.equals(that.categories);
  }

  @Override
  public int hashCode() {
    return Objects.hash(type, size, sigma, categories);
  }

  @Override
  public String toString() {
    return size + " " + type.name().toLowerCase(Locale.ROOT);
  }
}
