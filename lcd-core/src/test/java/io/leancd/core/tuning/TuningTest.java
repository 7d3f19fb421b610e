package io.leancd.core.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.math.Stats;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.Warning;
import io.leancd.core.ModelFiles;
import io.leancd.core.Training;
import io.leancd.core.testing.DistantCluster;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Heard;
import io.leancd.core.testing.Textbook;
import io.leancd.core.testing.TwoModes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TuningTest {
  private static final float[][] ROWS = TwoModes.rows(400, 8, 0.5, 1);
  private static final float[][] HELD_OUT = TwoModes.rows(300, 8, 0.5, 2);

  private static Tuning small() {
    return Tuning.on(ROWS)
        .validation(DataSet.of(HELD_OUT))
        .set("trainer", "pcd")
        .set("k", 1)
        .set("epochs", 90);
  }

  private static Tuning grid() {
    return small()
        .vary("hidden", "1,3")
        .vary("rate", List.of(1e-5, 0.01, 0.3))
        .set("optimizer", "sgd")
        .set("epochs", 225)
        .trials(6);
  }

  private static List<String> outcome(Search search) {
    return Stream.concat(
            Stream.of(ModelFiles.parametersHash(search.model())),
            search.trials().stream()
                .map(trial -> trial + " " + trial.status() + trial.scoresByEpochs()))
        .toList();
  }

  @Test
  void ranksByTheHeldOutLikelihoodAndDropsPoorTrials() {
    Search search = grid().run();
    assertThat(search.trials()).hasSize(6);
    assertThat(search.best().settings().asMap())
        .containsEntry("rate", 0.3)
        .containsEntry("epochs", 225);
    Textbook winner = new Textbook(search.model().bottom());
    assertThat(search.best().score().orElseThrow())
        .isCloseTo(winner.logLikelihood(HELD_OUT), within(1e-3));
    Stats byRow =
        Stats.of(
            Arrays.stream(HELD_OUT)
                .mapToDouble(row -> winner.logLikelihood(new float[][] {row}))
                .toArray());
    assertThat(search.best().standardError().orElseThrow())
        .isCloseTo(byRow.sampleStandardDeviation() / Math.sqrt(HELD_OUT.length), within(1e-3));
    assertThat(search.trials())
        .filteredOn(trial -> trial.settings().asMap().get("rate").equals(1e-5))
        .hasSize(2)
        .allMatch(trial -> trial.status() == Trial.Status.DROPPED && !trial.isTiedWithBest());
    assertThat(Training.on(ROWS).settings(search.settings()).run().bottom())
        .isEqualTo(search.model().bottom());
  }

  @Test
  void theSeedDecidesWhateverTheParallelism() {
    Tuning tuning = small().set("batch", 100).trials(7).set("tune.at-once", 3);
    List<String> expected = outcome(tuning.set("threads", 1).run());
    assertThat(outcome(tuning.cluster(new DistantCluster(5)).run())).isEqualTo(expected);
    assertThat(outcome(tuning.set("seed", 77).run())).isNotEqualTo(expected);
  }

  @Test
  void aStoppedSearchGoesOnWithoutRepeatingItsRuns(@TempDir Path folder) throws IOException {
    DistantCluster whole = new DistantCluster(1);
    List<String> expected = outcome(grid().cluster(whole).run());
    Path journal = folder.resolve("trials.jsonl");
    Monitor impatient =
        new Monitor() {
          @Override
          public boolean isCancelled() {
            return Files.exists(journal);
          }
        };
    assertThatThrownBy(grid().folder(folder).monitor(impatient)::run)
        .isInstanceOf(CancellationException.class);
    int done = Files.readAllLines(journal).size();
    DistantCluster rest = new DistantCluster(2);
    assertThat(outcome(grid().folder(folder).cluster(rest).run())).isEqualTo(expected);
    assertThat(rest.requests).hasValue(whole.requests.get() - done);

    assertThatThrownBy(grid().trials(1).folder(folder)::run)
        .hasMessageContaining("already has 6 trials");
    Files.delete(folder.resolve("model.safetensors"));
    assertThat(outcome(grid().folder(folder).run())).isEqualTo(expected);
    assertThatThrownBy(grid().set("k", 2).folder(folder)::run)
        .hasMessageContaining("other rows or settings");
  }

  @Test
  void aDivergedTrialIsAResult() {
    Tuning tuning =
        Tuning.on(Fixtures.rows(Units.gaussian(5, 1), 300, 1))
            .set("visible", "gaussian")
            .set("sigma", 1)
            .set("hidden", 3)
            .set("epochs", 90)
            .set("trainer", "cd")
            .set("optimizer", "sgd")
            .trials(2);
    Search search = tuning.vary("rate", "0.01,1000").run();
    assertThat(search.best().settings().asMap()).containsEntry("rate", 0.01);
    assertThat(search.trials().get(1).status()).isEqualTo(Trial.Status.FAILED);
    assertThat(search.trials().get(1).faults().get(0).message()).contains("diverged");
    assertThatThrownBy(tuning.vary("rate", "1000,2000")::run)
        .hasMessageContaining("Every trial failed");
  }

  @Test
  void aDistrustedModelIsPassedOverThoughItScoresBetter() {
    Run run =
        new Run(1, new Space.Candidate(Settings.defaults(), Settings.defaults()), 0, 1, true, 1, 1);
    Result sound =
        new Result(run, new Outcome(new Score(-9, 0, 0, 0, List.of()), List.of(), "", 1));
    Result flattered =
        new Result(
            run,
            new Outcome(
                new Score(-1, 0, 0, 0, List.of()), List.of(new Warning("not-mixed", "")), "", 1));
    assertThat(Collections.min(List.of(flattered, sound), Result.RANK)).isSameAs(sound);
  }

  @Test
  void ifNoModelIsSoundTheUserIsTold() {
    Heard heard = new Heard();
    Search search =
        small()
            .set("hidden", 2)
            .set("optimizer", "sgd")
            .vary("rate", "1e-7,1e-6")
            .trials(2)
            .monitor(heard)
            .run();
    assertThat(search.best().status()).isEqualTo(Trial.Status.DISTRUSTED);
    assertThat(heard.codes).contains("no-sound-trial");
  }

  @Test
  void aScoreIsTheMeanOverTheSeeds() {
    Search search =
        small().set("hidden", 2).vary("rate", "0.1").set("tune.seeds", "4,5").trials(1).run();
    double mean =
        IntStream.of(4, 5)
            .mapToDouble(
                seed ->
                    new Textbook(
                            Training.on(ROWS).settings(search.settings()).seed(seed).run().bottom())
                        .logLikelihood(HELD_OUT))
            .average()
            .orElseThrow();
    assertThat(search.best().score().orElseThrow()).isCloseTo(mean, within(1e-4));
  }

  @Test
  void aTargetIsRankedByItsError() {
    int[] labels = Arrays.stream(ROWS).mapToInt(row -> TwoModes.mean(row) > 0.5 ? 1 : 0).toArray();
    Search search =
        Tuning.on(DataSet.of(ROWS).withLabels(labels, 2))
            .set("objective", "discriminative")
            .set("hidden", 4)
            .set("epochs", 90)
            .vary("rate", "1e-7,0.05")
            .trials(2)
            .run();
    assertThat(search.measure()).isEqualTo("class_error");
    assertThat(search.best().score().orElseThrow()).isBetween(0.0, 0.05);
    assertThat(search.best().settings().asMap()).containsEntry("rate", 0.05);
  }

  @Test
  void aRangeIsSpreadOverItsLogarithmIfWide() {
    assertThat(Axis.of("rate", "0.001..1", TrainingSettings.RATE).values())
        .hasSize(13)
        .containsSubsequence(0.001, 0.01, 0.1, 1.0);
    assertThat(Axis.of("k", "1..3", TrainingSettings.K).values()).containsExactly(1, 2, 3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "rate | 1..0.1 | cannot range",
        "rate | 0.1...1 | rate",
        "rate | -1,1 | rate",
        "rte | 1,2 | rate",
        "k | 1,2 | both given and varied",
        "seed | 1,2 | tune.seeds",
        "threads | 1,2 | changes no model",
        "momentum | auto | no usual values",
        "data.rows | 5,6 | changes the rows"
      })
  void refusesWhatCannotBeVaried(String key, String values, String words) {
    assertThatThrownBy(small().vary(key, values)::check)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(words);
  }

  @Test
  void noTrialIsDroppedOnARunTooShortToTell() {
    Search search = small().set("hidden", 2).vary("rate", "0.01,0.1,0.3").trials(3).run();
    assertThat(search.trials())
        .hasSize(3)
        .allSatisfy(trial -> assertThat(trial.scoresByEpochs()).containsOnlyKeys(90));
  }
}
