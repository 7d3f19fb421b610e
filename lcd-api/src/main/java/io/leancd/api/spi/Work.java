package io.leancd.api.spi;

import java.util.Arrays;

/** Running counts of what sampling in one direction has done. Not thread-safe. */
public final class Work {
  /** What is counted. The engine counts all but what bounds do. */
  public enum Count {
    /** Half steps, one for each chain. */
    STEPS,
    /** Those of the steps that asked for exact inputs, which bounds cannot give. */
    EXACT_STEPS,
    /** Those of the steps that began from real states, which have no partial product. */
    REAL_STEPS,
    /** Outputs of all steps. */
    OUTPUTS,
    /** Binary inputs that were on. */
    ONES,
    /** Binary inputs that had an earlier state in the same chain to be compared with. */
    COMPARED,
    /** Those of the compared inputs that had changed. */
    FLIPS,
    /** Outputs on which bounds were tried. */
    BOUNDED,
    /** Outputs that bounds decided. */
    DECIDED,
    /** Multiply-adds done; adding one weight counts as one. */
    MULTIPLY_ADDS,
    /** Multiply-adds that full dense sums would have taken. */
    DENSE_MULTIPLY_ADDS
  }

  private final long[] counts = new long[Count.values().length];

  public long get(Count count) {
    return counts[count.ordinal()];
  }

  public void add(Count count, long amount) {
    counts[count.ordinal()] += amount;
  }

  /** Adds all of another's counts, and returns this. */
  public Work add(Work other) {
    Arrays.setAll(counts, index -> counts[index] + other.counts[index]);
    return this;
  }

  /** What was counted here after an earlier copy was taken. */
  public Work since(Work earlier) {
    Work difference = new Work();
    Arrays.setAll(difference.counts, index -> counts[index] - earlier.counts[index]);
    return difference;
  }

  /** One count over another, or 0 if the other is 0. */
  public double share(Count part, Count whole) {
    return get(whole) == 0 ? 0 : (double) get(part) / get(whole);
  }
}
