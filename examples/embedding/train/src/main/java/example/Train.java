package example;

import io.leancd.api.EpochReport;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.core.Inference;
import io.leancd.core.ModelFiles;
import io.leancd.core.Training;
import io.leancd.core.TrainingInProgress;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;

/** Trains and uses a model from arrays. */
public final class Train {
  private static final float[][] ROWS = {{1, 1, 1, 0, 0, 0}, {0, 0, 0, 1, 1, 1}};

  private Train() {}

  public static void main(String[] args) {
    Training training = Training.on(ROWS).hidden(4).epochs(1000).rate(0.5);
    trainSaveLoadAndUse(training);
    watchAndCancel(training);
    trainTwoAtOnce(training);
    feedBatches(training.run());
  }

  private static void trainSaveLoadAndUse(Training training) {
    Path file = Path.of("target", "model.safetensors");
    ModelFiles.save(training.run(), file);

    Inference inference = Inference.of(ModelFiles.load(file));
    float[][] features = inference.transform(ROWS);
    float[][] samples = inference.sample(3);
    float[][] filled = inference.impute(new float[][] {{1, 1, Float.NaN, 0, 0, Float.NaN}});

    System.out.println("Features: " + Arrays.deepToString(features));
    System.out.println("Samples:  " + Arrays.deepToString(samples));
    System.out.println("Filled:   " + Arrays.deepToString(filled));
    require(filled[0][2] > 0.9 && filled[0][5] < 0.1, "the model completes a pattern");
  }

  private static void watchAndCancel(Training training) {
    Monitor impatient =
        new Monitor() {
          private int epochs;

          @Override
          public void epoch(EpochReport report) {
            epochs = report.epoch();
            System.out.println("Epoch " + epochs + " of 1000");
          }

          @Override
          public boolean isCancelled() {
            return epochs >= 3;
          }
        };
    try {
      training.monitor(impatient).run();
      require(false, "the monitor cancels");
    } catch (CancellationException stopped) {
      System.out.println(stopped.getMessage());
    }
  }

  private static void trainTwoAtOnce(Training training) {
    CompletableFuture<Model> other = CompletableFuture.supplyAsync(training.threads(1)::run);
    Model model = training.run();
    require(model.layers().equals(other.join().layers()), "equal settings give equal bits");
    System.out.println("Two trainings at once gave the same " + model);
  }

  private static void feedBatches(Model start) {
    try (TrainingInProgress training =
        Training.on(ROWS).startingFrom(start).stepSize("constant").begin()) {
      for (int batch = 0; batch < 100; batch++) {
        training.update(ROWS);
      }
      Inference inference = Inference.of(training.model());
      double seen = inference.freeEnergyOf(ROWS[0]);
      require(
          seen < inference.freeEnergyOf(new float[] {1, 0, 1, 0, 1, 0}),
          "a row that it was fed is likelier than another");
      System.out.println("Free energy after " + training.updates() + " more updates: " + seen);
    }
  }

  private static void require(boolean holds, String claim) {
    if (!holds) {
      throw new IllegalStateException("Expected that " + claim + ".");
    }
  }
}
