package io.leancd.core.internal.threads;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Scratch space for each thread of a job, made when that thread first asks. */
public final class PerThread<T> {
  private static final int MOST_THREADS = 1024;

  private final AtomicReferenceArray<@Nullable T> made = new AtomicReferenceArray<>(MOST_THREADS);
  private final Supplier<T> maker;

  public PerThread(Supplier<T> maker) {
    this.maker = maker;
  }

  public T get(int thread) {
    T scratch = made.get(thread);
    if (scratch == null) {
      scratch = maker.get();
      made.set(thread, scratch);
    }
    return scratch;
  }
}
