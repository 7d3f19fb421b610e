package io.leancd.cli.internal.report;

import java.util.Random;
import java.util.stream.IntStream;

/** Chooses the few rows, columns or points that keep a report cheap, the same ones each time. */
final class Picks {
  private Picks() {}

  /** At most {@code most} of 0 to {@code count - 1}, evenly spaced, with the first and the last. */
  static int[] evenly(int count, int most) {
    int chosen = Math.min(count, most);
    return IntStream.range(0, chosen)
        .map(pick -> (int) ((long) pick * (count - 1) / Math.max(1, chosen - 1)))
        .toArray();
  }

  /** At most {@code most} of 0 to {@code count - 1}, in random order and without repeats. */
  static int[] atRandom(int count, int most) {
    return new Random(count).ints(0, count).distinct().limit(Math.min(count, most)).toArray();
  }
}
