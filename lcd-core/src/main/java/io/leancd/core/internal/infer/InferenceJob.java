package io.leancd.core.internal.infer;

import com.google.common.collect.Iterators;
import com.google.common.collect.Streams;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Rbm;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.core.internal.engine.EngineContext;
import io.leancd.core.internal.engine.Workers;
import io.leancd.core.internal.likelihood.Sweep;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one call of {@code Inference} works with. Closing it ends its threads. */
public record InferenceJob(Model model, EngineContext context, Monitor monitor, Workers workers)
    implements AutoCloseable {
  /** Rows or chains that a thread is given at once, unless they are wide. */
  private static final int ROWS_FOR_A_THREAD = 128;

  /** The units, over all its rows, for which a thread keeps scratch space. */
  private static final int UNITS_FOR_A_THREAD = 1 << 20;

  /** Refuses unknown keys and bad values, also those that this job will not read. */
  public static InferenceJob open(Model model, EngineContext context, Monitor monitor) {
    List<Setting<?>> known = InferenceSettings.known(context.plugins());
    context.settings().requireKnown(known);
    Settings checked =
        context.settings().resolve(known.stream().filter(context.settings()::has).toList());
    return new InferenceJob(model, context.with(checked), monitor, Workers.of(checked, monitor));
  }

  Settings settings() {
    return context.settings();
  }

  Units visible() {
    return model.bottom().visible();
  }

  /** How many rows or chains to work on at once: enough for the threads, in bounded memory. */
  int rowsAtOnce() {
    int units = visible().size() + model.layers().stream().mapToInt(Rbm::hiddenSize).sum();
    return workers.limit() * Math.max(1, Math.min(ROWS_FOR_A_THREAD, UNITS_FOR_A_THREAD / units));
  }

  /** Asks for each row once, in order. No helper outlives a row, so the stream needs no closing. */
  Stream<float[]> stream(int count, IntFunction<float[]> rows) {
    return Streams.stream(
        Iterators.transform(
            IntStream.range(0, count).iterator(),
            row -> {
              try (workers) {
                return rows.apply(row);
              }
            }));
  }

  Sweep sweep() {
    return new Sweep(workers, monitor);
  }

  @Override
  public void close() {
    workers.close();
  }
}
