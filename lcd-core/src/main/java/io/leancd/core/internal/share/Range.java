package io.leancd.core.internal.share;

import com.google.common.math.IntMath;
import java.io.Serializable;
import java.math.RoundingMode;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The runs or samples numbered from {@code first}. */
public record Range(int first, int count) implements Serializable {
  /** This range in consecutive pieces, of which only the last may be smaller. */
  public Stream<Range> inPiecesOf(int size) {
    return IntStream.range(0, IntMath.divide(count, size, RoundingMode.UP))
        .mapToObj(piece -> new Range(first + piece * size, Math.min(size, count - piece * size)));
  }
}
