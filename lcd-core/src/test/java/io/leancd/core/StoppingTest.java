package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import io.leancd.api.DataSet;
import io.leancd.api.EpochReport;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.StepSizePolicy;
import io.leancd.core.internal.io.Checkpoint;
import io.leancd.core.testing.Fixtures;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Work that would take hours ends on request. The time limit is only there to end a failure. */
@Isolated("whether a stop is overdue depends on the clock")
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StoppingTest {
  private static final DataSet ROWS = Fixtures.data(Units.binary(40), 40, 1);

  @TempDir Path folder;

  private Training training() {
    return Training.on(ROWS).set("hidden", 30).set("batch", 20).set("epochs", 2);
  }

  /** Cancels once it has heard of so many updates. */
  private static Monitor cancellingAfter(int updates) {
    return new Monitor() {
      private long heard;

      @Override
      public void progress(String task, long done, long total) {
        heard = done;
      }

      @Override
      public boolean isCancelled() {
        return heard >= updates;
      }
    };
  }

  @ParameterizedTest
  @CsvSource({"pcd, 1", "cd, 3"})
  void anEndlessUpdateIsAbandoned(String trainer, int threads) {
    Training endless =
        training()
            .set("trainer", trainer)
            .set("threads", threads)
            .set("k", Integer.MAX_VALUE)
            .checkpoint(folder.resolve("checkpoint"));
    assertThatThrownBy(endless.monitor(cancellingAfter(0))::run)
        .isInstanceOf(CancellationException.class)
        .hasMessageContaining("after update 0 of 4");
    assertThat(folder.resolve("checkpoint")).exists();
  }

  @Test
  void anAbandonedUpdateLeavesNoTraceInTheCheckpoint() {
    AtomicBoolean stuck = new AtomicBoolean();
    StepSizePolicy probing =
        new StepSizePolicy() {
          @Override
          public String name() {
            return "probing";
          }

          @Override
          public String summary() {
            return "Slow in the second update, and perhaps endless in the third.";
          }

          @Override
          public Schedule start(Settings settings) {
            return update -> {
              if (update.index() == 1) {
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(250));
              }
              // By now the chains and the momentum have moved.
              while (update.index() == 2 && stuck.get()) {
                Thread.currentThread().interrupt();
                update.slope(0);
              }
              return update.baseRate();
            };
          }
        };
    Training training =
        training().plugins(Plugins.installed().with(probing)).set("step-size", "probing");
    Rbm unbroken = training.run().bottom();
    Training saved = training.checkpoint(folder.resolve("checkpoint"));

    stuck.set(true);
    assertThatThrownBy(saved::run).hasMessageContaining("after update 2 of 4");
    assertThat(Thread.interrupted()).isTrue();
    assertThat(Checkpoint.read(folder.resolve("checkpoint"), ROWS.rows()).history()).hasSize(1);

    stuck.set(false);
    assertThat(saved.resume().run().bottom()).isEqualTo(unbroken);
  }

  @Test
  void measurementsThatWereStoppedAreMadeOnResuming() {
    Training training = training().set("monitor.ais-temperatures", 10_000_000);
    Training saved = training.checkpoint(folder.resolve("checkpoint"));
    assertThatThrownBy(saved.set("monitor.likelihood-every", 1).monitor(cancellingAfter(2))::run)
        .hasMessageContaining("after update 2 of 4");

    assertThat(saved.resume().run().bottom()).isEqualTo(training.run().bottom());
    assertThat(Checkpoint.read(folder.resolve("checkpoint"), ROWS.rows()).history())
        .extracting(EpochReport::epoch)
        .containsExactly(1, 2);
  }

  @Test
  void anInterruptStopsEveryJobAndStaysSet() {
    Model model = training().run();
    float[] gaps = new float[ROWS.columns()];
    Arrays.fill(gaps, Float.NaN);
    List<ThrowingCallable> jobs =
        List.of(
            training().set("epochs", Integer.MAX_VALUE).checkpoint(folder.resolve("checkpoint"))
                ::run,
            Evaluation.of(model).set("ais.temperatures", 10_000_000)::logZ,
            () -> Inference.of(model).set("sample.steps", Integer.MAX_VALUE).sample(1),
            () ->
                Inference.of(model)
                    .set("impute.steps", Integer.MAX_VALUE)
                    .impute(new float[][] {gaps}));
    for (ThrowingCallable job : jobs) {
      Thread.currentThread().interrupt();
      assertThatThrownBy(job).isInstanceOf(CancellationException.class);
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(folder.resolve("checkpoint")).exists();
  }
}
