package io.leancd.datasets.internal.table;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.List;

/**
 * A column's values as states, in rising order: single values, and ranges between them. Each keeps
 * a curve of its quantiles, from which values are drawn. Model files hold this.
 *
 * @param step what any two values differ by a multiple of
 * @param states for each, the pieces of its curve
 */
public record Bins(double step, List<List<Piece>> states) {
  /** Some neighbouring values, with their share of the state's rows. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  @JsonPropertyOrder({"low", "high", "mean", "share"})
  public record Piece(double low, double high, double mean, float share) {}

  double low(int state) {
    return states.get(state).get(0).low;
  }

  double high(int state) {
    return states.get(state).get(states.get(state).size() - 1).high;
  }

  /** The state whose range is nearest. */
  int stateOf(double value) {
    int state = 0;
    while (state + 1 < states.size() && value > high(state) / 2 + low(state + 1) / 2) {
      state++;
    }
    return state;
  }

  /** Whether a value lies outside all states by more than half of their span. */
  boolean isFarOut(double value) {
    double highest = high(states.size() - 1);
    return Math.max(value - highest, low(0) - value) > (highest - low(0)) / 2;
  }

  /**
   * A state's quantile. Within a piece it follows a power, which gives the piece its mean however
   * long its tail.
   */
  double value(int state, double level) {
    double left = level;
    for (Piece piece : states.get(state)) {
      if (left < piece.share) {
        double range = piece.high - piece.low;
        double meanPlace = (piece.mean - piece.low + step / 2) / (range + step);
        double place = StrictMath.pow(left / piece.share, 1 / meanPlace - 1);
        return range == 0
            ? piece.low
            : Math.min(piece.high, piece.low + step * Math.floor(place * (range / step + 1)));
      }
      left -= piece.share;
    }
    return high(state);
  }
}
