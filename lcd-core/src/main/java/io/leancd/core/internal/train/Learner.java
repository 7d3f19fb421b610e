package io.leancd.core.internal.train;

import io.leancd.core.internal.io.Snapshot;
import java.util.Map;

/** One stage of a run, as the {@link EpochLoop} drives it. */
public interface Learner {
  /** Does one update. {@code horizon} is the number that the stage was first planned to have. */
  void update(Batch batch, long horizon);

  /** Adds the figures of the epoch that has just ended. */
  void report(Map<String, Object> figures);

  /** Names all that it keeps between updates. */
  void describe(Snapshot snapshot);

  /** Whether the stage should end before its last epoch. Asked between epochs. */
  default boolean hasGivenUp() {
    return false;
  }
}
