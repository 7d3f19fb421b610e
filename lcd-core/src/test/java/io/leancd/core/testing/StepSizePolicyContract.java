package io.leancd.core.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leancd.api.Monitor;
import io.leancd.api.spi.StepSizePolicy;
import io.leancd.core.Training;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tests that every {@link StepSizePolicy} must pass. The engine refuses a bad rate itself. */
public abstract class StepSizePolicyContract extends PluginContract<StepSizePolicy> {
  protected StepSizePolicyContract() {
    super(StepSizePolicy.class);
  }

  @Test
  public void aResumedRunEndsWithTheSameBits(@TempDir Path folder) {
    Training training = training().set("step-size", plugin().name());
    Training saved = training.checkpoint(folder.resolve("checkpoint"));
    Monitor stopping =
        new Monitor() {
          private long updates;

          @Override
          public void progress(String task, long done, long total) {
            updates = done;
          }

          @Override
          public boolean isCancelled() {
            return updates >= 5;
          }
        };
    assertThatThrownBy(saved.monitor(stopping)::run).isInstanceOf(CancellationException.class);
    assertThat(saved.resume().run().layers()).isEqualTo(training.run().layers());
  }
}
