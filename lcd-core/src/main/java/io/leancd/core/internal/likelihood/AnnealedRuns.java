package io.leancd.core.internal.likelihood;

import com.google.common.primitives.Doubles;
import java.io.Serializable;

/**
 * What each of the runs numbered from {@code first} says of log Z, which is not below {@code
 * floor}.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record AnnealedRuns(
    boolean reverse, String base, int temperatures, int first, double[] logZs, double floor)
    implements Serializable {
  public int end() {
    return first + logZs.length;
  }

  /** These runs and those that begin where they end. */
  public AnnealedRuns followedBy(AnnealedRuns next) {
    return new AnnealedRuns(
        reverse, base, temperatures, first, Doubles.concat(logZs, next.logZs), floor);
  }

  public Figure figure() {
    String effort = "%s: %d runs of %d temperatures".formatted(base, logZs.length, temperatures);
    return (reverse
            ? RunStatistics.reverse(logZs, "Reverse AIS from the rows to " + effort)
            : RunStatistics.forward(logZs, "AIS from " + effort))
        .heldAgainst(floor);
  }
}
