package io.leancd.dbn.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.EpochReport;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.core.Evaluation;
import io.leancd.core.Training;
import io.leancd.core.testing.Fixtures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StackTrainingTest {
  static final List<Settings> FAST_SAMPLERS =
      List.of(
          Settings.of(Map.of("sampler", "pdp", "threads", 4)),
          Settings.of(Map.of("sampler", "bound", "threads", 1)),
          Settings.of(Map.of("sampler", "bound", "bound", "triangle", "threads", 2)),
          Settings.of(Map.of("sampler", "combined", "threads", 3)),
          Settings.of(Map.of("sampler", "adaptive", "threads", 2)));

  @TempDir Path folder;

  /** Three updates an epoch, the last of them short, and enough work for several threads. */
  private static Training training(String trainer, String units) {
    Units visible =
        switch (units) {
          case "gaussian" -> Units.gaussian(70, 1);
          case "categorical" -> Units.categorical(Collections.nCopies(14, 5));
          default -> Units.binary(70);
        };
    return Training.on(Fixtures.data(visible, 500, 1))
        .set("trainer", trainer)
        .set("visible", units)
        .set("hidden", "65,40,33")
        .set("batch", 200)
        .set("k", 2)
        .set("epochs", 2);
  }

  private Training saved(Training training) {
    return training.checkpoint(folder.resolve("checkpoint.safetensors")).resume();
  }

  /** Stops after every fourth update, and goes on, until the run is done. */
  private Model inPieces(Training training, int fewestStops) {
    for (int stops = 0; ; stops++) {
      AtomicInteger updates = new AtomicInteger();
      Monitor impatient =
          new Monitor() {
            @Override
            public void progress(String task, long done, long total) {
              updates.incrementAndGet();
            }

            @Override
            public boolean isCancelled() {
              return updates.get() == 4;
            }
          };
      try {
        Model model = saved(training).set("threads", 1 + stops % 3).monitor(impatient).run();
        assertThat(stops).isGreaterThanOrEqualTo(fewestStops);
        return model;
      } catch (CancellationException stopped) {
        assertThat(stops).isLessThan(20);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "dbn,binary,stack.feed,samples",
    "dbn,gaussian,layers.2.stack.feed,probabilities",
    "dbn,categorical,layers.1.trainer,pcd",
    "dbm,binary,joint.chains,150",
    "dbm,gaussian,joint.optimizer,adam",
    "dbm,categorical,stack.feed,probabilities"
  })
  void sameBitsAcrossSamplersThreadsAndResume(
      String trainer, String units, String key, String value) {
    Training training = training(trainer, units).set(key, value);
    List<Rbm> expected = training.set("sampler", "plain").set("threads", 1).run().layers();
    for (Settings fast : FAST_SAMPLERS) {
      assertThat(training.settings(fast).run().layers()).as("%s", fast).isEqualTo(expected);
    }
    assertThat(inPieces(training, trainer.equals("dbm") ? 6 : 4).layers()).isEqualTo(expected);
  }

  @Test
  void everyStageGainsFromTheSampler() {
    assertThat(reportsOf(training("dbm", "binary").set("sampler", "pdp")))
        .hasSize(8)
        .allMatch(report -> report.number("multiply_adds_avoided").orElseThrow() > 0);
    assertThat(reportsOf(training("dbm", "binary").set("sampler", "bound")))
        .allMatch(report -> report.number("decided_by_bounds").orElseThrow() > 0);
  }

  private static List<EpochReport> reportsOf(Training training) {
    List<EpochReport> reports = new ArrayList<>();
    training.monitor(recordingInto(reports)).run();
    return reports;
  }

  private static Monitor recordingInto(List<EpochReport> reports) {
    return new Monitor() {
      @Override
      public void epoch(EpochReport report) {
        reports.add(report);
      }
    };
  }

  @ParameterizedTest
  @CsvSource({"dbn,cd", "dbn,pcd", "dbm,cd"})
  void aStackOfOneLayerHasTheBitsOfTheRbm(String trainer, String layerTrainer) {
    Model stack =
        training(trainer, "binary").set("hidden", 20).set("stack.trainer", layerTrainer).run();
    assertThat(stack.kind()).isEqualTo(Model.Kind.RBM);
    assertThat(stack.bottom())
        .isEqualTo(training(layerTrainer, "binary").set("hidden", 20).run().bottom());
  }

  @Test
  void aLayersOwnSettingsLeaveThoseBelowAlone() {
    List<Rbm> plain = training("dbn", "binary").run().layers();
    List<Rbm> changed = training("dbn", "binary").set("layers.1.k", 1).run().layers();
    assertThat(changed.get(0)).isEqualTo(plain.get(0));
    assertThat(changed.get(1)).isNotEqualTo(plain.get(1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"dbn", "dbm"})
  void resolvedSettingsHoldEveryStagesAndRunAgain(String trainer) {
    Training training = training(trainer, "gaussian").set("layers.1.trainer", "pcd");
    Settings resolved = training.resolve();
    assertThat(resolved.asMap())
        .containsKeys("pcd.restart", "momentum", "stack.feed", "rate", "layers.0.rate")
        .doesNotContainKey("layers.1.rate");
    assertThat(training.settings(resolved).resolve()).isEqualTo(resolved);
    assertThat(training.settings(resolved).run().layers()).isEqualTo(training.run().layers());
  }

  @ParameterizedTest
  @CsvSource({
    "dbn,joint.epochs,3,is for joint training",
    "dbm,joint.epoch,3,In joint: Unknown setting 'epoch'; did you mean 'epochs'",
    "dbm,layers.1.rate,-1,In layers.1: Setting 'rate' is '-1'; give a number above 0",
    "dbn,layers.1.hidden,3,holds for the whole run; give it without 'layers.1.'",
    "dbm,joint.trainer,cd,Joint training has no trainer",
    "dbn,layers.3.k,1,use layers.0 to layers.2",
    "dbn,layers.1.trainer,dbm,cannot train layer 1",
    "dbn,stack.trainer,nope,Unknown trainer 'nope'"
  })
  void refusesBadSettingsBeforeTraining(String trainer, String key, String value, String message) {
    assertThatThrownBy(training(trainer, "binary").set(key, value)::resolve)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void refusesALayerThatIsTooLargeForItsTrainerBeforeTrainingThoseBelow() {
    Training training =
        training("dbn", "binary").set("layers.2.trainer", "ml").set("ml.gradient", "exact");
    assertThatThrownBy(training::resolve)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("40 binary visible and 33 binary hidden");
  }

  @Test
  void aResumedRunMayAddJointTrainingAndThenEpochs() {
    Training training = training("dbm", "binary");
    Training joint = training.set("joint.step-size", "constant").set("joint.rate", 0.01);
    saved(training).set("joint.epochs", 0).run();
    saved(joint).set("joint.epochs", 1).run();
    assertThat(saved(joint).set("joint.epochs", 3).run().layers())
        .isEqualTo(joint.set("joint.epochs", 3).run().layers());
    for (String key : List.of("epochs", "layers.2.epochs", "joint.k")) {
      assertThatThrownBy(saved(joint).set(key, 7)::resolve)
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("'" + key + "' was");
    }
  }

  @Test
  void everyStageReportsItsEpochsOnValidationRowsToo() {
    List<EpochReport> reports = new ArrayList<>();
    DataSet heldOut = Fixtures.data(Units.binary(70), 30, 2);
    Model model =
        training("dbm", "binary")
            .set("hidden", "8,5")
            .set("joint.epochs", 4)
            .set("joint.early-stopping.patience", 1)
            .set("joint.early-stopping.metric", "log_likelihood")
            .validation(heldOut)
            .monitor(recordingInto(reports))
            .run();
    assertThat(reports)
        .allMatch(report -> report.number("validation_reconstruction_error").isPresent())
        .extracting(report -> report.values().get("stage"))
        .startsWith("layers.0", "layers.0", "layers.1", "layers.1", "joint", "joint");
    List<EpochReport> joint = reports.subList(4, reports.size());
    assertThat(joint.get(0).values()).containsEntry("log_likelihood_kind", "lower_bound");
    assertThat(Evaluation.of(model).logLikelihood(heldOut).perRow().value())
        .isEqualTo(
            joint.stream()
                .mapToDouble(report -> report.number("validation_log_likelihood").orElseThrow())
                .max()
                .orElseThrow());
  }

  @ParameterizedTest
  @CsvSource({"dbn, binary", "dbn, gaussian", "dbm, binary", "dbm, gaussian"})
  void rowsWithGapsGiveTheSameBitsInPieces(String trainer, String units) {
    Units visible = units.equals("binary") ? Units.binary(40) : Units.gaussian(40, 1);
    DataSet rows = DataSet.of(Fixtures.withGaps(Fixtures.rows(visible, 300, 1), visible, 0.1, 2));
    Training training =
        Training.on(rows)
            .validation(rows.select(new int[] {0, 1, 2}))
            .trainer(trainer)
            .set("visible", units)
            .hidden(33, 9)
            .epochs(2);
    Model whole = training.run();
    assertThat(whole.bottom().visible().hasOwnSigmas())
        .isEqualTo(trainer.equals("dbn") && units.equals("gaussian"));
    assertThat(inPieces(training, 2).layers()).isEqualTo(whole.layers());
    assertThat(
            Evaluation.of(whole)
                .runs(10)
                .temperatures(20)
                .logLikelihood(rows.select(new int[] {0, 1, 2}))
                .perRow()
                .value())
        .isFinite();
  }

  @ParameterizedTest
  @CsvSource({"dbn", "dbm"})
  void redrawnRowsWithGapsGiveTheSameBitsInPieces(String trainer) {
    float[][] rows =
        Fixtures.withGaps(Fixtures.probabilities(40, 300, 1), Units.binary(40), 0.1, 2);
    Training training = Training.on(rows).trainer(trainer).hidden(33, 9).epochs(2);
    Training redrawn = training.set("redraw", true);
    assertThat(inPieces(redrawn, 2).layers())
        .isEqualTo(redrawn.run().layers())
        .isNotEqualTo(training.run().layers());
  }
}
