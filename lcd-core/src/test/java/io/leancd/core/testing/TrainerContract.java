package io.leancd.core.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.leancd.api.DataSet;
import io.leancd.api.EpochReport;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Rbm;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.GradientTrainer;
import io.leancd.api.spi.Trainer;
import io.leancd.core.Evaluation;
import io.leancd.core.Training;
import io.leancd.core.internal.stages.StagedTrainer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

  /**
   * The rows are 111000 and 000111 with a tenth of their cells flipped. Independent columns give
   * them a log-likelihood of −6 log 2 = −4.16, and their true distribution about −2.6.
   */
  @Test
  public void learnsWhatIndependentColumnsCannot() {
    assumeTrue(runsInTheEngine(), "A trainer with its own loop may take its own time.");
    Random random = new Random(1);
    float[][] rows = new float[200][6];
    for (int row = 0; row < rows.length; row++) {
      for (int column = 0; column < 6; column++) {
        rows[row][column] = (column / 3 == row % 2) == (random.nextDouble() > 0.1) ? 1 : 0;
      }
    }
    for (int seed = 1; seed <= 3; seed++) {
      Model model =
          Training.on(rows)
              .plugins(plugins())
              .hidden(4)
              .batch(20)
              .epochs(100)
              .rate(0.2)
              .seed(seed)
              .settings(settings())
              .trainer(plugin().name())
              .run();
      assertThat(Evaluation.of(model).logLikelihood(DataSet.of(rows)).perRow().value())
          .isGreaterThan(-3.5);
    }
  }

  @Test
  public void aResumedRunEndsWithTheSameBits(@TempDir Path folder) {
    assumeTrue(runsInTheEngine(), "A trainer with its own loop has no checkpoints.");
    requireSameBitsOnResuming(chosen(), folder);
  }

  private boolean runsInTheEngine() {
    return plugin() instanceof GradientTrainer || plugin() instanceof StagedTrainer;
  }
}
