package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Iterables;
import com.google.common.math.Stats;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.core.internal.rows.CheckedData;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Heard;
import io.leancd.core.testing.Textbook;
import io.leancd.core.testing.TwoModes;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemperedTrainingTest {
  private static final float[][] ROWS = TwoModes.rows(400, 40, 0.3, 1);

  private static Training training() {
    return Training.on(ROWS).trainer("ptt").hidden(4).batch(100).set("chains", 100).epochs(75);
  }

  /** The model's mass on hidden states whose visible means are mostly ones. */
  private static double shareOfOnes(Model model) {
    Textbook book = new Textbook(model.bottom());
    double logZ = book.logZ();
    return Textbook.binaryStates(4).stream()
        .filter(h -> Stats.meanOf(book.visibleMeans(h)) > 0.5)
        .mapToDouble(h -> Math.exp(book.logWeightOfHidden(h) - logZ))
        .sum();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void keepsTheSharesOfFarApartClustersAndKnowsLogZ(int seed) {
    Heard heard = new Heard();
    float[][] heldOut = TwoModes.rows(100, 40, 0.3, 2);
    Model model =
        training()
            .set("chains", 400)
            .epochs(250)
            .seed(seed)
            .validation(DataSet.of(heldOut))
            .monitor(heard)
            .run();
    Textbook book = new Textbook(model.bottom());
    assertThat(shareOfOnes(model)).isCloseTo(0.3, within(0.06));
    assertThat(model.trainingLogZ().orElseThrow()).isCloseTo(book.logZ(), within(0.3));
    assertThat(Iterables.getLast(heard.epochs).number("validation_log_likelihood").orElseThrow())
        .isCloseTo(book.logLikelihood(heldOut), within(0.3));
  }

  static Stream<Units> units() {
    return Stream.of(Units.gaussian(12, 0.5), Units.categorical(List.of(3, 4, 2, 5)));
  }

  @ParameterizedTest
  @MethodSource("units")
  void knowsLogZUnderEveryUnitTypeAndSavesAllThatItKept(Units units, @TempDir Path folder) {
    Training training =
        Training.on(Fixtures.data(units, 200, 1))
            .trainer("ptt")
            .hidden(4)
            .set("chains", 50)
            .epochs(100);
    Model model =
        (units.isContinuous() ? training.set("visible", "gaussian").set("sigma", 0.5) : training)
            .run();
    assertThat(model.trainingLogZ().orElseThrow())
        .isCloseTo(new Textbook(model.bottom()).logZ(), within(0.3));
    ModelFiles.save(model, folder.resolve("m"));
    Model loaded = ModelFiles.load(folder.resolve("m"));
    assertThat(loaded.ladder()).isNotEmpty().isEqualTo(model.ladder());
    assertThat(loaded.metadata()).isEqualTo(model.metadata());
    assertThat(CheckedData.sha256(loaded.equilibrium().orElseThrow()))
        .isEqualTo(CheckedData.sha256(model.equilibrium().orElseThrow()));
  }

  @Test
  void stepsBackFromARateThatIsTooHigh() {
    Heard heard = new Heard();
    Model model = training().rate(200).monitor(heard).run();
    assertThat(Iterables.getLast(heard.epochs).number("retreats").orElseThrow()).isPositive();
    // The rows' true distribution gives 40 (0.1 log 0.1 + 0.9 log 0.9) − 0.61 = −13.6, and
    // independent columns −25.6.
    assertThat(new Textbook(model.bottom()).logLikelihood(ROWS)).isGreaterThan(-15);
  }

  @Test
  void findsAModeThatNoChainHasSeenAndPullsItDown() {
    // The rows are all near zeros, and so is the ladder's foot; the start has its mass near ones.
    float[][] zeros = TwoModes.rows(400, 200, 0, 1);
    Heard heard = new Heard();
    Model model =
        Training.on(zeros)
            .trainer("ptt")
            .startingFrom(Model.of(TwoModes.rbm(200, 4, 1.1f, 3)))
            .batch(100)
            .set("chains", 100)
            .epochs(25)
            .monitor(heard)
            .run();
    assertThat(Iterables.getLast(heard.epochs).number("modes_found").orElseThrow()).isPositive();
    assertThat(shareOfOnes(model)).isLessThan(0.1);
  }

  @Test
  void aResumedRunHasTheSameLadderSamplesAndLogZ(@TempDir Path folder) {
    Training training = training().stepSize("constant").epochs(20);
    Model whole = training.threads(1).run();
    training.epochs(9).checkpoint(folder.resolve("c")).run();
    Model resumed =
        training.checkpoint(folder.resolve("c")).resume().threads(2).set("sampler", "plain").run();
    assertThat(resumed.layers()).isEqualTo(whole.layers());
    assertThat(resumed.ladder()).hasSizeGreaterThan(1).isEqualTo(whole.ladder());
    assertThat(resumed.trainingLogZ()).isEqualTo(whole.trainingLogZ());
    assertThat(CheckedData.sha256(resumed.equilibrium().orElseThrow()))
        .isEqualTo(CheckedData.sha256(whole.equilibrium().orElseThrow()));
  }

  @Test
  void aModelTooLargeForALadderIsTemperedOnlyIfAsked() {
    int most = (1 << 23) / ROWS[0].length;
    assertThat(Training.on(ROWS).set("hidden", most).resolve().get(TrainingSettings.TRAINER))
        .isEqualTo("ptt");
    Training larger = Training.on(ROWS).set("hidden", most + 1);
    assertThat(larger.resolve().get(TrainingSettings.TRAINER)).isEqualTo("renewed");
    assertThat(larger.trainer("ptt").resolve().get(TrainingSettings.TRAINER)).isEqualTo("ptt");
  }

  @Test
  void theRowsChooseTheTrainerAndNamingItChangesNothing() {
    Map<String, float[][]> cases =
        Map.of("ptt", ROWS, "renewed", Fixtures.rows(Units.binary(40), 400, 1));
    cases.forEach(
        (name, rows) -> {
          Settings chosen = Training.on(rows).resolve();
          assertThat(chosen.get(TrainingSettings.TRAINER)).isEqualTo(name);
          assertThat(Training.on(rows).trainer(name).resolve()).isEqualTo(chosen);
          assertThat(Training.on(rows).trainer("auto").resolve()).isEqualTo(chosen);
          assertThat(
                  chosen.get(TrainingSettings.EPOCHS)
                      * Math.ceil(400.0 / chosen.get(TrainingSettings.BATCH)))
              .isGreaterThanOrEqualTo(1000);
        });
    assertThat(Training.on(ROWS).set("pcd.restart", true).resolve().get(TrainingSettings.TRAINER))
        .isEqualTo("renewed");
    assertThat(Training.on(ROWS).trainer("pcd").resolve().asMap())
        .containsEntry("epochs", 30)
        .doesNotContainKeys("pcd.lifetime", "chains");
  }

  @Test
  void whiteningShortensAStepAlongTheFirstAxisByItsVariance() {
    // Rows of all 0 and all 1 vary along one axis only, by 32 / 4, which is twice what is harmless.
    float[][] rows = new float[2][32];
    Arrays.fill(rows[1], 1);
    Rbm start = TwoModes.rbm(32, 2, 0.1f, 1);
    Training one =
        Training.on(rows)
            .trainer("ml")
            .set("ml.gradient", "exact")
            .startingFrom(Model.of(start))
            .epochs(1)
            .rate(0.5);
    Rbm plain = one.run().bottom();
    Rbm even = one.set("whitening", 2).run().bottom();
    double step = plain.weight(3, 1) - start.weight(3, 1);
    assertThat(Math.abs(step)).isGreaterThan(0.01);
    assertThat((double) even.weight(3, 1) - start.weight(3, 1)).isCloseTo(step / 2, within(1e-5));
    // The centred hidden bias, b + Wᵀμ, moves as it did.
    assertThat(even.hiddenBias()[1] + 16 * even.weight(3, 1))
        .isCloseTo(plain.hiddenBias()[1] + 16 * plain.weight(3, 1), within(1e-4f));
  }
}
