package io.leancd.core.internal.train;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Scratch space for each thread of a job, made when that thread first asks. */
final class PerThread<T> {
  private static final int MOST_THREADS = 1024;

  private final AtomicReferenceArray<@Nullable T> made = new AtomicReferenceArray<>(MOST_THREADS);
  private final Supplier<T> maker;

  PerThread(Supplier<T> maker) {
    this.maker = maker;
  }

  T get(int thread) {
    T scratch = made.get(thread);
    if (scratch == null) {
      scratch = maker.get();
      made.set(thread, scratch);
    }
    return scratch;
  }
}
