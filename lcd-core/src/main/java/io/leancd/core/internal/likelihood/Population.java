package io.leancd.core.internal.likelihood;

import io.leancd.api.DataSet;
import io.leancd.core.internal.kernel.LogSum;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.rows.RowMeans;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Where some annealing runs ended. Weighted by what each says of Z, they are samples of the model.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Population(DataSet rows, double[] logZs) {
  public double logZ() {
    return LogSum.of(logZs) - StrictMath.log(logZs.length);
  }

  /** The share of the runs that equal weights would need for the same precision. */
  public double effectiveShare() {
    double squares = LogSum.of(Arrays.stream(logZs).map(log -> 2 * log).toArray());
    return StrictMath.exp(2 * LogSum.of(logZs) - squares) / logZs.length;
  }

  /** As many rows again, which count alike, in a random order. */
  public DataSet resampled(long key) {
    int[] drawn = RowMeans.systematic(logZs, logZs.length, key);
    return rows.select(
        Arrays.stream(Address.permutation(Address.with(key, 1), drawn.length))
            .map(place -> drawn[place])
            .toArray());
  }

  /** Some consecutive runs. */
  public Population part(int first, int count) {
    return new Population(
        rows.select(IntStream.range(first, first + count).toArray()),
        Arrays.copyOfRange(logZs, first, first + count));
  }
}
