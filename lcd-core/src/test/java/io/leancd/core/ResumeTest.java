package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leancd.api.EpochReport;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.testing.Fixtures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResumeTest {
  @TempDir Path folder;

  /** Ten updates an epoch, the last of them short. */
  private static Training training() {
    return Training.on(Fixtures.rows(Units.binary(33), 95, 1))
        .set("hidden", 9)
        .set("batch", 10)
        .set("epochs", 10);
  }

  private Training saved(Training training) {
    return training.checkpoint(folder.resolve("checkpoint.safetensors"));
  }

  private void stop(Training training, int afterUpdates) {
    AtomicInteger updates = new AtomicInteger();
    Monitor impatient =
        new Monitor() {
          @Override
          public void progress(String task, long done, long total) {
            updates.set((int) done);
          }

          @Override
          public boolean isCancelled() {
            return updates.get() == afterUpdates;
          }
        };
    assertThatThrownBy(saved(training).resume().monitor(impatient)::run)
        .isInstanceOf(CancellationException.class);
  }

  @ParameterizedTest
  @CsvSource({
    "cd,momentum,0.9",
    "pcd,momentum,0.9",
    "pcd,optimizer,adam",
    "pcd,centering,true",
    "pcd,visible,gaussian",
    "pcd,pcd.lifetime,7",
    "pcd,chains,23"
  })
  void aStoppedRunEndsWithTheBitsOfAnUnbrokenOne(String trainer, String key, String value) {
    Training training = training().set("trainer", trainer).set(key, value);
    stop(training, 50);
    stop(training, 73);
    List<Integer> epochs = new ArrayList<>();
    Model resumed =
        saved(training)
            .set("threads", 3)
            .set("sampler", "plain")
            .resume()
            .monitor(
                new Monitor() {
                  @Override
                  public void resumed(List<EpochReport> earlier) {
                    earlier.forEach(this::epoch);
                  }

                  @Override
                  public void epoch(EpochReport report) {
                    epochs.add(report.epoch());
                  }
                })
            .run();
    assertThat(resumed.bottom()).isEqualTo(training.run().bottom());
    assertThat(epochs).containsExactly(1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
  }

  @Test
  void epochsCanBeAddedToAFinishedRun() {
    Training training = training().set("step-size", "inverse-time");
    saved(training).set("epochs", 5).run();
    assertThat(saved(training).resume().run().bottom()).isEqualTo(training.run().bottom());
  }

  @Test
  void aScheduleKeepsItsHorizon() {
    Training training = training().set("step-size", "linear").set("linear.final", 0);
    Rbm finished = saved(training).run().bottom();
    assertThat(saved(training).set("epochs", 12).resume().run().bottom()).isEqualTo(finished);
  }

  @Test
  void whatWouldChangeTheBitsIsRefusedByName() {
    stop(training(), 35);
    assertThatThrownBy(saved(training()).set("momentum", 0).resume()::resolve)
        .hasMessageContaining("'momentum' was 0.5 and is now 0");
    assertThatThrownBy(
            saved(
                        Training.on(Fixtures.rows(Units.binary(33), 95, 2))
                            .settings(training().resolve()))
                    .resume()
                ::resolve)
        .hasMessageContaining("the training data have changed");
    assertThatThrownBy(saved(training()).set("epochs", 3).resume()::resolve)
        .hasMessageContaining("already in epoch 4");
    assertThatThrownBy(saved(training())::run).hasMessageContaining("already exists");
  }
}
