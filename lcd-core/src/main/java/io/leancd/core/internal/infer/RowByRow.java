package io.leancd.core.internal.infer;

import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.threads.Split;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;

/** A result for each of some rows, which the threads work out in blocks. */
final class RowByRow {
  /** Serves one thread at a time. */
  interface Block {
    /** Hands over each row's result with its number, in an array that it may use again. */
    void work(int first, int count, ObjIntConsumer<float[]> results);
  }

  private final InferenceJob job;
  private final String task;
  private final int rows;
  private final Split split;
  private final IntFunction<Block> open;

  /** {@code open} makes a block of a given capacity. */
  RowByRow(InferenceJob job, String task, int rows, IntFunction<Block> open) {
    this.job = job;
    this.task = task;
    this.rows = rows;
    split = Split.of(Math.min(rows, job.rowsAtOnce()), cyclesPerRow(job), job.team());
    this.open = open;
  }

  /** Works as the stream is read. */
  Stream<float[]> stream() {
    List<Block> blocks =
        Stream.generate(() -> open.apply(split.capacity())).limit(split.blocks()).toList();
    float[][] latest = new float[split.chains()][];
    ObjIntConsumer<float[]> keep = (result, row) -> latest[row % latest.length] = result.clone();
    return job.stream(
        0,
        rows,
        row -> {
          if (row % latest.length == 0) {
            int count = Math.min(latest.length, rows - row);
            job.team()
                .run(
                    split.blocks(),
                    split.threads(),
                    (block, thread) ->
                        blocks
                            .get(block)
                            .work(row + split.first(block, count), split.size(block, count), keep));
            job.sweep().progress(task, row + count, rows);
          }
          return latest[row % latest.length];
        });
  }

  /** Each thread hands over its own results. */
  void forEach(ObjIntConsumer<float[]> results) {
    int size = split.capacity();
    job.sweep()
        .run(
            task,
            (rows - 1) / size + 1,
            size * cyclesPerRow(job),
            () -> {
              Block block = open.apply(size);
              return index ->
                  block.work(index * size, Math.min(size, rows - index * size), results);
            });
  }

  private static double cyclesPerRow(InferenceJob job) {
    return (double) job.visible().size() * job.model().bottom().hiddenSize() / Kernels.lanes();
  }
}
