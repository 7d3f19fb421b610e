package io.leancd.core.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leancd.api.EpochReport;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Rbm;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.Trainer;
import io.leancd.core.Training;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

/** The tests that every {@link Trainer} must pass. */
public abstract class TrainerContract extends PluginContract<Trainer> {
  protected TrainerContract() {
    super(Trainer.class);
  }

  private Training chosen() {
    return training().set("trainer", plugin().name());
  }

  @Test
  public void theSeedDecidesTheBitsAndThreadsDoNot() {
    assertThat(chosen().set("threads", 1).run().layers())
        .isEqualTo(chosen().set("threads", 3).run().layers())
        .isNotEqualTo(chosen().set("seed", 2).run().layers());
  }

  @Test
  public void reportsEpochsAndReturnsTheShapeAskedFor() {
    List<Integer> epochs = new ArrayList<>();
    Monitor listening =
        new Monitor() {
          @Override
          public void epoch(EpochReport report) {
            epochs.add(report.epoch());
          }
        };
    Model model = chosen().monitor(listening).run();
    assertThat(epochs).startsWith(1, 2, 3);
    assertThat(model.bottom().visible()).isEqualTo(Units.binary(6));
    assertThat(model.layers())
        .extracting(Rbm::hiddenSize)
        .isEqualTo(chosen().resolve().get(TrainingSettings.HIDDEN));
  }

  @Test
  public void stopsWhenCancelled() {
    Monitor cancelling =
        new Monitor() {
          @Override
          public boolean isCancelled() {
            return true;
          }
        };
    assertThatThrownBy(chosen().monitor(cancelling)::run).isInstanceOf(CancellationException.class);
  }
}
