package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.leancd.api.EpochReport;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.testing.Fixtures;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a program that embeds LCD is promised. */
@Isolated("watches all threads, and replaces System.out")
class EmbeddingTest {
  private static final Units UNITS = Units.binary(300);
  private static final float[][] ROWS = Fixtures.rows(UNITS, 400, 1);
  private static final Training TRAINING =
      Training.on(ROWS).set("hidden", 100).set("epochs", 2).set("threads", 3);
  private static final Model MODEL = Model.of(Fixtures.rbm(UNITS, 100, 0.1, 2));
  private static final Inference INFERENCE =
      Inference.of(MODEL).set("threads", 3).set("sample.steps", 25).set("impute.steps", 12);

  /** Jobs that are large enough for helper threads. */
  static Stream<Consumer<Monitor>> jobs() {
    float[][] gaps = Fixtures.rows(UNITS, 100, 3);
    Arrays.stream(gaps).forEach(row -> row[0] = Float.NaN);
    return Stream.of(
        monitor -> TRAINING.monitor(monitor).run(),
        monitor -> INFERENCE.monitor(monitor).transform(ROWS),
        monitor -> INFERENCE.monitor(monitor).freeEnergy(ROWS),
        monitor -> INFERENCE.monitor(monitor).sample(200),
        monitor -> INFERENCE.monitor(monitor).impute(gaps));
  }

  @Test
  void aSavedModelGivesTheSameFeatures(@TempDir Path folder) {
    Model model = TRAINING.run();
    ModelFiles.save(model, folder.resolve("model.safetensors"));
    Model loaded = ModelFiles.load(folder.resolve("model.safetensors"));
    assertThat(Inference.of(loaded).transform(ROWS))
        .isDeepEqualTo(Inference.of(model).transform(ROWS));
  }

  @ParameterizedTest
  @MethodSource("jobs")
  void aJobTellsItsCallerAndLeavesNoThread(Consumer<Monitor> job) {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    for (boolean cancel : new boolean[] {false, true}) {
      Set<Thread> callers = new HashSet<>();
      Set<Thread> helpers = new HashSet<>();
      Monitor monitor =
          new Monitor() {
            @Override
            public void progress(String task, long done, long total) {
              callers.add(Thread.currentThread());
              helpers.addAll(Thread.getAllStackTraces().keySet());
              helpers.removeAll(before);
            }

            @Override
            public boolean isCancelled() {
              return cancel && !helpers.isEmpty();
            }
          };
      if (cancel) {
        assertThatThrownBy(() -> job.accept(monitor)).isInstanceOf(CancellationException.class);
      } else {
        job.accept(monitor);
      }
      assertThat(callers).containsExactly(Thread.currentThread());
      assertThat(helpers).isNotEmpty().noneMatch(Thread::isAlive);
    }
  }

  @Test
  void aStreamThatIsAbandonedLeavesNoThread() {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    assertThat(INFERENCE.sampleLazily(1_000_000).iterator().next())
        .isEqualTo(INFERENCE.sample(1)[0]);
    assertThat(Thread.getAllStackTraces().keySet()).isSubsetOf(before);
  }

  @Test
  void nothingIsPrinted() {
    PrintStream out = System.out;
    PrintStream err = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    // A scalar backend logs its one warning when the kernels load.
    assertThat(Lcd.backend()).isNotEmpty();
    try (PrintStream capture = new PrintStream(printed, true, StandardCharsets.UTF_8)) {
      System.setOut(capture);
      System.setErr(capture);
      jobs().forEach(job -> job.accept(Monitor.SILENT));
    } finally {
      System.setOut(out);
      System.setErr(err);
    }
    assertThat(printed.toString(StandardCharsets.UTF_8)).isEmpty();
  }

  @Test
  void twoTrainingsAtOnceGiveTheBitsOfEachAlone() throws Exception {
    CyclicBarrier inStep = new CyclicBarrier(2);
    Monitor lockstep =
        new Monitor() {
          @Override
          public void epoch(EpochReport report) {
            assertDoesNotThrow(() -> inStep.await(60, TimeUnit.SECONDS));
          }
        };
    Training other = TRAINING.set("seed", 2).set("trainer", "cd");
    ExecutorService pool = Executors.newSingleThreadExecutor();
    try {
      Future<Model> second = pool.submit(other.monitor(lockstep)::run);
      assertThat(TRAINING.monitor(lockstep).run().layers()).isEqualTo(TRAINING.run().layers());
      assertThat(second.get().layers()).isEqualTo(other.run().layers());
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void threadsCanShareAnInference() throws Exception {
    float[][] alone = INFERENCE.sample(100);
    ExecutorService pool = Executors.newFixedThreadPool(4);
    try {
      for (Future<float[][]> shared :
          pool.<float[][]>invokeAll(Collections.nCopies(4, () -> INFERENCE.sample(100)))) {
        assertThat(shared.get()).isDeepEqualTo(alone);
      }
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void aModelAndItsCallerShareNoArray() {
    float[][] weights = Fixtures.T.weights();
    Rbm rbm = new Rbm(Units.binary(3), weights, Fixtures.T.visibleBias(), Fixtures.T.hiddenBias());
    weights[0][0] = 9;
    rbm.weights()[0][0] = 9;
    rbm.hiddenBias()[0] = 9;
    assertThat(rbm.weight(0, 0)).isEqualTo(1);
    assertThat(rbm.hiddenBias()[0]).isEqualTo(-1);
    float[][] row = {{1, Float.NaN, 1}};
    Inference.of(Model.of(rbm)).impute(row);
    assertThat(row[0][1]).isNaN();
  }
}
