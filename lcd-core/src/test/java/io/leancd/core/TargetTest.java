package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.DataSet;
import io.leancd.api.Metrics;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.api.Warning;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Heard;
import io.leancd.core.testing.Slopes;
import io.leancd.core.testing.Textbook;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TargetTest {
  static List<Units> labelled() {
    return Fixtures.allKinds().stream().filter(units -> units.classes() > 0).toList();
  }

  private static double logProbabilityOfLabel(Textbook book, float[] row, int classes) {
    float[] unlabelled = row.clone();
    Arrays.fill(unlabelled, row.length - classes, row.length, Float.NaN);
    return book.logWeightOfKnown(row) - book.logWeightOfKnown(unlabelled);
  }

  @ParameterizedTest
  @MethodSource("labelled")
  void classProbabilitiesAreExactAndBlindToTheLabel(Units units) {
    Rbm rbm = Fixtures.rbm(units, 4, 0.8, 1);
    float[][] rows = Fixtures.withGaps(Fixtures.rows(units, 20, 2), units, 0.2, 3);
    Predictions found = Inference.of(Model.of(rbm)).predict(rows);
    int first = units.size() - units.classes();
    for (int row = 0; row < rows.length; row++) {
      for (int label = 0; label < units.classes(); label++) {
        float[] cells = Arrays.copyOf(Arrays.copyOf(rows[row], first), units.size());
        cells[first + label] = 1;
        assertThat(found.probabilities(row)[label])
            .isCloseTo(
                Math.exp(logProbabilityOfLabel(new Textbook(rbm), cells, units.classes())),
                within(1e-5));
      }
      assertThat(
              Inference.of(Model.of(rbm))
                  .predict(new float[][] {Arrays.copyOf(rows[row], first)})
                  .probabilities(0))
          .isEqualTo(found.probabilities(row));
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "1, 0", "2, 0", "0, 0.3", "1, 0.3", "2, 0.3"})
  void aStepFollowsTheObjectivesGradient(int kind, double weight) {
    Units units = kind < 2 ? labelled().get(kind) : Units.gaussian(2, 1).withClasses(3);
    Rbm rbm = Fixtures.rbm(units, 3, 0.6, 1);
    float[][] rows = Fixtures.rows(units, 12, 2);
    Settings settings =
        weight == 0
            ? Settings.defaults().with("objective", "discriminative")
            : Settings.defaults().with("generative-weight", weight);
    if (units.isContinuous()) {
      // About a mean of zero and at a σ of 1, the engine's own coordinates are the model's.
      for (int row = 0; row < 6; row++) {
        rows[row + 6][0] = -rows[row][0];
        rows[row + 6][1] = -rows[row][1];
      }
      settings = settings.with("sigma", 1);
    }
    Slopes.assertClimbs(
        rbm,
        Slopes.afterOneStep(rbm, Fixtures.declared(units, rows), settings),
        book ->
            Arrays.stream(rows)
                    .mapToDouble(row -> logProbabilityOfLabel(book, row, units.classes()))
                    .average()
                    .orElseThrow()
                + weight * book.logLikelihood(rows),
        3e-4);
  }

  @Test
  void rowsWithoutALabelAddOnlyToTheGenerativeSide() {
    Units units = Units.binary(4).withClasses(3);
    Rbm rbm = Fixtures.rbm(units, 3, 0.6, 1);
    float[][] rows = Fixtures.rows(units, 6, 2);
    IntStream.range(0, 3).forEach(row -> Arrays.fill(rows[row], 4, 7, Float.NaN));
    DataSet copies =
        Fixtures.declared(units, rows)
            .select(IntStream.range(0, 24_000).map(row -> row % 6).toArray());
    Slopes.assertClimbs(
        rbm,
        Slopes.afterOneStep(rbm, copies, Settings.defaults().with("generative-weight", 0.5)),
        book ->
            Arrays.stream(rows)
                .mapToDouble(
                    row ->
                        logProbabilityOfLabel(book, row, 3)
                            + 0.5 * (book.logWeightOfKnown(row) - book.logZ()))
                .average()
                .orElseThrow(),
        0.004);
  }

  @Test
  void errorAndAucAreThoseOfTheLabelledRowsByTheirWeights() {
    // The more ones a row has, the likelier class 1 is; from two on it is the likeliest.
    Rbm rbm =
        new Rbm(
            Units.binary(3).withClasses(2),
            new float[][] {{1}, {1}, {1}, {0}, {2}},
            new float[] {0, 0, 0, 0, -1.4f},
            new float[] {-1.5f});
    DataSet rows =
        DataSet.of(new float[][] {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {1, 1, 1}, {1, 1, 1}})
            .withLabels(new int[] {0, 1, 0, 0, 1, -1}, 2)
            .withWeights(new double[] {2, 1, 1, 1, 1, 9});
    Predictions found = Inference.of(Model.of(rbm)).predict(rows);
    assertThat(IntStream.range(0, 6).map(found::predicted)).containsExactly(0, 0, 0, 1, 1, 1);
    assertThat(found.labelledRows()).isEqualTo(5);
    assertThat(found.error().orElseThrow()).isCloseTo(2 / 6.0, within(1e-12));
    assertThat(found.auc().orElseThrow()).isCloseTo((2 + 0.5 + 4) / 8, within(1e-12));
  }

  private static DataSet exclusiveOr() {
    float[][] rows =
        IntStream.range(0, 200)
            .mapToObj(row -> new float[] {row & 1, row >> 1 & 1, row >> 2 & 1})
            .toArray(float[][]::new);
    return DataSet.of(rows)
        .withLabels(IntStream.range(0, 200).map(row -> (row ^ row >> 1) & 1).toArray(), 2);
  }

  @ParameterizedTest
  @CsvSource({"hybrid, 1", "hybrid, 2", "discriminative, 1", "discriminative, 2"})
  void itLearnsWhatNoLineSeparates(String objective, long seed) throws IOException {
    Heard heard = new Heard();
    Model model =
        Training.on(exclusiveOr())
            .hidden(16)
            .set("objective", objective)
            .set("init.deviation", 0.5)
            .seed(seed)
            .monitor(heard)
            .run();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ModelFiles.write(model, bytes);
    Model read = ModelFiles.read(new ByteArrayInputStream(bytes.toByteArray()));
    assertThat(read.bottom()).isEqualTo(model.bottom());
    assertThat(Inference.of(read).predict(exclusiveOr()).error()).hasValue(0);
    assertThat(heard.epochs.get(heard.epochs.size() - 1).number(Metrics.CLASS_ERROR)).hasValue(0);
    Inference.of(read).monitor(heard).sample(1);
    assertThat(heard.codes.contains("trained-to-predict"))
        .isEqualTo(objective.equals("discriminative"));
  }

  @Test
  void theCheckWarnsOfAModelThatGuesses() {
    Model untrained =
        Training.on(exclusiveOr())
            .hidden(4)
            .set("objective", "discriminative")
            .set("init.deviation", 0)
            .epochs(0)
            .run();
    assertThat(Check.against(exclusiveOr()).judge(untrained).warnings())
        .extracting(Warning::code)
        .containsExactly("no-better-than-guessing");
  }

  @Test
  void whatCannotWorkIsRefusedByName() {
    assertThatThrownBy(
            () -> Training.on(new float[][] {{0}, {1}}).set("objective", "hybrid").resolve())
        .hasMessageContaining("needs a column to predict");
    assertThatThrownBy(
            () ->
                Training.on(exclusiveOr())
                    .set("objective", "generative")
                    .set("generative-weight", 1)
                    .resolve())
        .hasMessageContaining("objective=hybrid");
    assertThatThrownBy(() -> Inference.of(Model.of(Fixtures.T)).predict(new float[1][3]))
        .hasMessageContaining("has no target");
    assertThatThrownBy(() -> DataSet.of(new float[1][3]).withLabels(new int[] {2}, 2))
        .hasMessageContaining("Row 1 has label 2");
  }
}
