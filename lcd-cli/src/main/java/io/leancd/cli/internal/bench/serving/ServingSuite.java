package io.leancd.cli.internal.bench.serving;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.math.Quantiles;
import com.sun.management.ThreadMXBean;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.bench.Bench;
import io.leancd.cli.internal.bench.Suite;
import io.leancd.cli.internal.page.Page;
import io.leancd.core.Inference;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;

/** The time and the memory of one row's free energy, from one thread and from several at once. */
public final class ServingSuite implements Suite {
  private static final int VISIBLE = 784;
  private static final int HIDDEN = 500;
  private static final int ROWS = 1000;
  private static final int TURNS = 9;

  /** As in MNIST. */
  private static final double SHARE_ON = 0.13;

  @Override
  public String name() {
    return "serving";
  }

  @Override
  public void run(Bench bench, Result result, Page page) {
    Random random = new Random(1);
    float[][] weights = table(VISIBLE, HIDDEN, () -> 0.1 * random.nextGaussian());
    Rbm rbm = new Rbm(Units.binary(VISIBLE), weights, new float[VISIBLE], new float[HIDDEN]);
    Inference inference = Inference.of(Model.of(rbm)).monitor(bench.monitor());
    Map<String, float[][]> kinds =
        ImmutableMap.of(
            "bits", table(ROWS, VISIBLE, () -> random.nextDouble() < SHARE_ON ? 1 : 0),
            "fractions",
                table(
                    ROWS, VISIBLE, () -> random.nextDouble() < SHARE_ON ? random.nextDouble() : 0));
    int most =
        bench
            .settings()
            .find(TrainingSettings.THREADS)
            .orElse(Runtime.getRuntime().availableProcessors());
    List<Map<String, Object>> lines = new ArrayList<>();
    kinds.forEach(
        (kind, rows) -> {
          Caller caller = new Caller(inference, rows, bench.isQuick() ? 1 : 20);
          for (int threads : ImmutableSet.of(1, most)) {
            lines.add(line(kind, threads, caller));
          }
        });
    result.put("free_energy_of_one_row", lines);
    page.paragraph(
        "One row's free energy under a %d x %d model, as each thread sees it. Medians of %d turns."
            .formatted(VISIBLE, HIDDEN, TURNS));
    page.table(Result.cells(lines));
  }

  private static Map<String, Object> line(String kind, int threads, Caller caller) {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    List<Turn> turns = new ArrayList<>();
    try {
      for (int turn = 0; turn < TURNS; turn++) {
        Stream.generate(() -> CompletableFuture.supplyAsync(caller::turn, pool))
            .limit(threads)
            .toList()
            .forEach(started -> turns.add(started.join()));
      }
    } finally {
      pool.shutdownNow();
    }
    return ImmutableMap.of(
        "rows", kind,
        "threads", threads,
        "microseconds", Quantiles.median().compute(turns.stream().map(Turn::microseconds).toList()),
        "bytes", Quantiles.median().compute(turns.stream().map(Turn::bytes).toList()),
        "bits_of_batch", turns.stream().allMatch(Turn::sameBits));
  }

  private record Turn(double microseconds, double bytes, boolean sameBits) {}

  private static final class Caller {
    private final Inference inference;
    private final float[][] rows;
    private final int passes;
    private final double[] ofBatch;

    Caller(Inference inference, float[][] rows, int passes) {
      this.inference = inference;
      this.rows = rows;
      this.passes = passes;
      ofBatch = inference.freeEnergy(rows);
    }

    Turn turn() {
      ThreadMXBean memory = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
      double[] found = new double[rows.length];
      long allocated = memory.getCurrentThreadAllocatedBytes();
      long start = System.nanoTime();
      for (int pass = 0; pass < passes; pass++) {
        Arrays.setAll(found, row -> inference.freeEnergyOf(rows[row]));
      }
      double calls = (double) passes * rows.length;
      return new Turn(
          (System.nanoTime() - start) / 1e3 / calls,
          (memory.getCurrentThreadAllocatedBytes() - allocated) / calls,
          Arrays.equals(found, ofBatch));
    }
  }

  private static float[][] table(int rows, int columns, DoubleSupplier cells) {
    float[][] table = new float[rows][columns];
    for (float[] row : table) {
      for (int column = 0; column < columns; column++) {
        row[column] = (float) cells.getAsDouble();
      }
    }
    return table;
  }
}
