package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Floats;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Heard;
import io.leancd.core.testing.Slopes;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GapsTrainingTest {
  static List<Units> withOneSigma() {
    return Fixtures.allKinds().stream().filter(units -> !units.hasOwnSigmas()).toList();
  }

  @ParameterizedTest
  @MethodSource("withOneSigma")
  void aStepFollowsTheGradientOfTheKnownCells(Units units) {
    Rbm rbm = Fixtures.rbm(units, 3, 0.6, 1);
    float[][] rows =
        Arrays.stream(Fixtures.withGaps(Fixtures.rows(units, 8, 2), units, 0.35, 3))
            .filter(row -> !Floats.asList(row).stream().allMatch(cell -> cell.isNaN()))
            .toArray(float[][]::new);
    DataSet copies =
        Fixtures.declared(units, rows)
            .select(IntStream.range(0, 4000 * rows.length).map(row -> row % rows.length).toArray());
    Rbm after =
        Slopes.afterOneStep(
            rbm,
            copies,
            units.classes() == 0
                ? Settings.defaults()
                : Settings.defaults().with("objective", "generative"));
    Slopes.assertClimbs(
        rbm,
        after,
        book ->
            Arrays.stream(rows).mapToDouble(book::logWeightOfKnown).average().orElseThrow()
                - book.logZ(),
        units.isContinuous() ? 0.025 : 0.008);
  }

  private static Training training(Units units) {
    float[][] rows = Fixtures.withGaps(Fixtures.rows(units, 300, 2), units, 0.2, 3);
    return Training.on(Fixtures.declared(units, rows))
        .set("visible", units.type().name())
        .hidden(200)
        .epochs(2)
        .batch(150);
  }

  @ParameterizedTest
  @MethodSource("io.leancd.core.testing.Fixtures#allKinds")
  void threadsSamplersAndResumingGiveTheSameBits(Units units, @TempDir Path folder) {
    for (String trainer : List.of("renewed", "ptt")) {
      Training training = training(units).trainer(trainer).set("planned-epochs", 2);
      Rbm expected = training.threads(1).set("sampler", "plain").run().bottom();
      Training saved = training.threads(2).checkpoint(folder.resolve(trainer));
      saved.epochs(1).run();
      assertThat(saved.resume().run().bottom()).isEqualTo(expected);
    }
  }

  @Test
  void feedingTheBatchesGivesTheRunsBits() {
    Training training = training(Units.binary(5)).trainer("pcd");
    try (TrainingInProgress fed = training.begin()) {
      IntStream.rangeClosed(1, 2).forEach(epoch -> fed.batchesOfEpoch(epoch).forEach(fed::update));
      assertThat(fed.model().bottom()).isEqualTo(training.run().bottom());
    }
  }

  @Test
  void aRowOfGapsIsLeftOutWithAWarning() {
    float[][] rows = {{1, 0}, {0, 1}, {1, 1}};
    Heard heard = new Heard();
    Model model =
        Training.on(new float[][] {rows[0], {Float.NaN, Float.NaN}, rows[1], rows[2]})
            .hidden(2)
            .epochs(3)
            .monitor(heard)
            .run();
    assertThat(heard.codes).containsExactly("empty-rows");
    assertThat(model.bottom()).isEqualTo(Training.on(rows).hidden(2).epochs(3).run().bottom());
  }

  @Test
  void aColumnOfGapsIsRefused() {
    assertThatThrownBy(() -> Training.on(new float[][] {{1, Float.NaN}, {0, Float.NaN}}).run())
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("Column 2 is missing in every row");
  }

  @Test
  void aModelOfRowsWithGapsFillsThemAndPassesTheCheck() {
    Random random = new Random(1);
    float[][] whole = new float[400][8];
    for (float[] row : whole) {
      boolean on = random.nextBoolean();
      for (int column = 0; column < row.length; column++) {
        row[column] = on == random.nextDouble() < 0.9 ? 1 : 0;
      }
    }
    DataSet rows = DataSet.of(Fixtures.withGaps(whole, Units.binary(8), 0.3, 2));
    Model model = Training.on(rows).hidden(4).run();
    float[] filled =
        Inference.of(model).impute(new float[][] {{1, 1, 1, 1, 1, 1, 1, Float.NaN}})[0];
    assertThat((double) filled[7]).isCloseTo(0.9, within(0.05));
    assertThat(Check.against(rows).brief().judge(model).warnings()).isEmpty();
  }
}
