package io.leancd.api;

import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * Hears how a long job is going, and can stop it. It is called on the thread that started the job,
 * and nothing that it does changes a result.
 */
public interface Monitor {
  /** Hears nothing and never cancels. */
  Monitor SILENT = new Monitor() {};

  /** Called often, so keep it cheap. {@code total} is negative when it is unknown. */
  default void progress(String task, long done, long total) {}

  /** An epoch of training has ended. */
  default void epoch(EpochReport report) {}

  /** Training goes on from a checkpoint, before which these epochs had ended. */
  default void resumed(List<EpochReport> earlier) {}

  /** Something that the user would want to know. */
  default void note(String message) {}

  /** Something that is allowed but probably not meant. */
  default void warning(String message) {}

  /**
   * The same with its {@link Warning#code}. LCD calls this one, so a monitor that wraps another
   * passes it on.
   */
  default void warning(String code, String message) {
    warning(message);
  }

  /** Return true, and the job soon ends with a {@link CancellationException}. */
  default boolean isCancelled() {
    return false;
  }

  /** What a job asks: whether this has cancelled, or the calling thread was interrupted. */
  default boolean shouldStop() {
    return isCancelled() || Thread.currentThread().isInterrupted();
  }
}
