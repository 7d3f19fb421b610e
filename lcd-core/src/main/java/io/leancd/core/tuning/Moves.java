package io.leancd.core.tuning;

import com.google.common.primitives.Ints;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Which ways of changing a setting, such as "a higher rate", have helped so far. */
final class Moves {
  /** The chance that a move is tried again, for each time that it has lost. */
  private static final double AFTER_A_LOSS = 0.2;

  private static final int MOST_LOSSES = 2;

  private final Space space;
  private final Map<Integer, Result> parents = new HashMap<>();
  private final Map<String, Integer> losses = new HashMap<>();

  Moves(Space space) {
    this.space = space;
  }

  void begun(Run child, Result parent) {
    parents.put(child.trial(), parent);
  }

  void ended(Result child) {
    Result parent = parents.remove(child.run().trial());
    if (parent != null) {
      int change = child.failed() || Result.RANK.compare(child, parent) > 0 ? 1 : -1;
      between(parent.run().candidate(), child.run().candidate())
          .forEach(
              move ->
                  losses.put(
                      move,
                      Ints.constrainToRange(
                          losses.getOrDefault(move, 0) + change, 0, MOST_LOSSES)));
    }
  }

  double chance(Space.Candidate parent, Space.Candidate child) {
    return StrictMath.pow(
        AFTER_A_LOSS, between(parent, child).mapToInt(move -> losses.getOrDefault(move, 0)).sum());
  }

  private Stream<String> between(Space.Candidate parent, Space.Candidate child) {
    return space.axes().stream()
        .distinct()
        .flatMap(
            axis -> {
              int way =
                  Integer.compare(
                      axis.place(axis.valueIn(child.inForce())),
                      axis.place(axis.valueIn(parent.inForce())));
              return way == 0 ? Stream.empty() : Stream.of(axis.key() + way);
            });
  }
}
