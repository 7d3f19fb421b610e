package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.EpochReport;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class MonitoringTest {
  private static final Units UNITS = Units.binary(30);

  /** So few rows that a model soon learns them by heart. */
  private static final float[][] ROWS = Fixtures.rows(UNITS, 220, 1);

  private static final float[][] FEW = Arrays.copyOf(ROWS, 20);
  private static final float[][] HELD_OUT = Arrays.copyOfRange(ROWS, 20, 220);

  private static final class Log implements Monitor {
    final List<EpochReport> epochs = new ArrayList<>();
    final List<String> notes = new ArrayList<>();
    int cancelAfter = Integer.MAX_VALUE;

    @Override
    public void epoch(EpochReport report) {
      epochs.add(report);
    }

    @Override
    public void note(String message) {
      notes.add(message);
    }

    @Override
    public boolean isCancelled() {
      return epochs.size() >= cancelAfter;
    }

    double[] series(String name) {
      return epochs.stream().flatMapToDouble(epoch -> epoch.number(name).stream()).toArray();
    }
  }

  private final Log log = new Log();

  private static Training overfitting() {
    return Training.on(FEW)
        .validation(DataSet.of(HELD_OUT))
        .set("hidden", 8)
        .set("batch", 5)
        .set("rate", 0.05)
        .set("step-size", "constant")
        .set("init.visible-bias", "zero")
        .set("epochs", 300);
  }

  @ParameterizedTest
  @MethodSource("io.leancd.core.EvaluationTest#units")
  void monitoringLeavesTheBitsAlone(Units units) {
    Training training =
        Training.on(Fixtures.data(units, 200, 1))
            .set("visible", units.type())
            .set("hidden", 41)
            .set("epochs", 3);
    Model watched =
        training
            .validation(Fixtures.data(units, 60, 2))
            .set("monitor.likelihood-every", 1)
            .set("monitor.ais-temperatures", 20)
            .monitor(log)
            .run();
    assertThat(log.series("validation_log_likelihood")).hasSize(3);
    assertThat(log.series("validation_pseudo_likelihood")).hasSize(3);
    assertThat(log.epochs.get(0).values()).containsEntry("log_z_method", "ais");
    Log unwatched = new Log();
    assertThat(training.set("monitor.rows", 0).monitor(unwatched).run().bottom())
        .isEqualTo(watched.bottom());
    assertThat(unwatched.series("reconstruction_error")).isEmpty();
  }

  @Test
  void theFiguresAreThoseOfTheModelAtTheEndOfTheEpoch() {
    Model model =
        overfitting()
            .set("epochs", 10)
            .set("monitor.rows", HELD_OUT.length)
            .set("monitor.likelihood-every", 5)
            .monitor(log)
            .run();
    Textbook book = new Textbook(model.bottom());
    Evaluation evaluation = Evaluation.of(model);
    DataSet heldOut = DataSet.of(HELD_OUT);
    assertThat(log.series("log_likelihood")).hasSize(2);
    assertThat(log.series("log_likelihood")[1]).isCloseTo(book.logLikelihood(FEW), within(1e-4));
    assertThat(log.series("validation_log_likelihood")[1])
        .isCloseTo(book.logLikelihood(HELD_OUT), within(1e-4));
    assertThat(log.series("validation_reconstruction_error")[9])
        .isEqualTo(evaluation.reconstructionError(heldOut));
    assertThat(log.series("validation_pseudo_likelihood")[9])
        .isCloseTo(evaluation.pseudoLikelihood(heldOut), within(0.7));
  }

  @Test
  void theSampledPseudoLikelihoodFindsTheOnesOfSparseRows() {
    float[][] rows = new float[64][5000];
    Random random = new Random(1);
    Arrays.stream(rows).forEach(row -> random.ints(5, 0, 5000).forEach(unit -> row[unit] = 1));
    Model model =
        Training.on(rows)
            .set("hidden", 4)
            .set("epochs", 1)
            .set("monitor.rows", 64)
            .monitor(log)
            .run();
    assertThat(log.series("pseudo_likelihood")[0])
        .isCloseTo(Evaluation.of(model).pseudoLikelihood(DataSet.of(rows)), within(2.0));
  }

  @ParameterizedTest
  @CsvSource({"pseudo_likelihood, 1", "log_likelihood, 1", "reconstruction_error, -1"})
  void earlyStoppingKeepsTheBestEpochsModel(String metric, int sign) {
    Model kept =
        overfitting()
            .set("early-stopping.patience", 4)
            .set("early-stopping.metric", metric)
            .monitor(log)
            .run();
    List<Double> scores =
        Arrays.stream(log.series("validation_" + metric)).mapToObj(x -> sign * x).toList();
    int best = scores.indexOf(Collections.max(scores)) + 1;
    assertThat(best).isGreaterThan(1);
    assertThat(log.epochs).hasSize(best + 4);
    assertThat(log.series("best_epoch")).endsWith(best);
    assertThat(log.notes).anyMatch(note -> note.contains("model of epoch " + best));
    assertThat(kept.bottom()).isEqualTo(overfitting().set("epochs", best).run().bottom());
  }

  @Test
  void earlyStoppingSurvivesAResumeWithOtherMonitoring(@TempDir Path folder) {
    Training training = overfitting().set("early-stopping.patience", 4);
    Rbm unbroken = training.monitor(log).run().bottom();
    Training saved = training.checkpoint(folder.resolve("checkpoint"));
    Log broken = new Log();
    broken.cancelAfter = log.epochs.size() - 2;
    assertThatThrownBy(saved.monitor(broken)::run).isInstanceOf(CancellationException.class);

    Log resumed = new Log();
    Training rest = saved.resume().set("monitor.rows", 0).monitor(resumed);
    assertThat(rest.run().bottom()).isEqualTo(unbroken);
    assertThat(rest.set("epochs", 400).run().bottom()).isEqualTo(unbroken);
    assertThat(resumed.epochs).hasSize(2);
  }

  @Test
  void fractionalRowsAreWatchedByReconstructionAlone() {
    float[][] grey = Fixtures.probabilities(10, 40, 1);
    Training training =
        Training.on(grey)
            .validation(DataSet.of(grey))
            .set("epochs", 2)
            .set("early-stopping.patience", 2);
    training.monitor(log).run();
    assertThat(log.series("reconstruction_error")).hasSize(2);
    assertThat(log.series("pseudo_likelihood")).isEmpty();
    assertThat(log.notes).anyMatch(note -> note.contains("validation_reconstruction_error"));
    assertThatThrownBy(training.set("monitor.likelihood-every", 1)::resolve)
        .hasMessageContaining("`data.binarize`");
    assertThatThrownBy(training.set("early-stopping.metric", "log_likelihood")::resolve)
        .hasMessageContaining("`data.binarize`");
  }

  @Test
  void earlyStoppingIsRefusedWithoutWhatItNeeds() {
    assertThatThrownBy(Training.on(FEW).set("early-stopping.patience", 2)::resolve)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("`data.validation`");
    assertThatThrownBy(overfitting().set("early-stopping.metric", "log_likelihood")::resolve)
        .hasMessageContaining("early-stopping.patience");
  }
}
