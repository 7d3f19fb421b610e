package io.leancd.core.internal.kernel;

/** Running sums within each of an array's segments, added from the left. */
public final class RunningSums {
  private RunningSums() {}

  /** Segment n is from {@code starts[n]} up to {@code starts[n + 1]}. */
  public static void of(float[] values, int[] starts, float[] out) {
    for (int n = 0; n + 1 < starts.length; ) {
      int length = starts[n + 1] - starts[n];
      if (n + 4 < starts.length
          && starts[n + 2] - starts[n + 1] == length
          && starts[n + 3] - starts[n + 2] == length
          && starts[n + 4] - starts[n + 3] == length) {
        ofFour(values, starts[n], length, out);
        n += 4;
      } else {
        float sum = 0;
        for (int i = starts[n]; i < starts[n + 1]; i++) {
          sum += values[i];
          out[i] = sum;
        }
        n++;
      }
    }
  }

  /** Side by side, as each addition waits for the one before it. */
  private static void ofFour(float[] values, int first, int length, float[] out) {
    float sum0 = 0;
    float sum1 = 0;
    float sum2 = 0;
    float sum3 = 0;
    for (int i = first; i < first + length; i++) {
      sum0 += values[i];
      sum1 += values[i + length];
      sum2 += values[i + 2 * length];
      sum3 += values[i + 3 * length];
      out[i] = sum0;
      out[i + length] = sum1;
      out[i + 2 * length] = sum2;
      out[i + 3 * length] = sum3;
    }
  }
}
