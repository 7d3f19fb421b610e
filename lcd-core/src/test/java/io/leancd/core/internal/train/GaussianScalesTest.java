package io.leancd.core.internal.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Floats;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.ModelFiles;
import io.leancd.core.Training;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.statistics.SampleStatistics;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.units.ChainStates;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GaussianScalesTest {
  /** The model of v = σx, if x follows a model with a σ of 1. */
  private static Rbm stretched(Rbm standard, float[] sigmas) {
    float[][] weights = standard.weights();
    float[] bias = standard.visibleBias();
    for (int unit = 0; unit < sigmas.length; unit++) {
      bias[unit] *= sigmas[unit];
      for (int hidden = 0; hidden < standard.hiddenSize(); hidden++) {
        weights[unit][hidden] *= sigmas[unit];
      }
    }
    return new Rbm(Units.gaussian(sigmas), weights, bias, standard.hiddenBias());
  }

  @Test
  void theSlopeInLogSigmaIsTheLikelihoods() {
    Rbm rbm = Fixtures.rbm(Units.gaussian(3, 1), 4, 0.6, 1);
    float[][] rows = Fixtures.rows(Units.gaussian(3, 1.5), 10, 2);
    Parameters parameters = Parameters.of(rbm);
    SampleStatistics data = SampleStatistics.of(true, rows.length, parameters);
    States states = States.real(rows.length, 3);
    ChainStates.readRows(DataSet.of(rows), 0, rows.length, states);
    data.begin(rows.length);
    for (int row = 0; row < rows.length; row++) {
      data.record(
          states,
          row,
          0,
          Arrays.copyOf(
              Floats.toArray(Doubles.asList(new Textbook(rbm).hiddenProbabilities(rows[row]))),
              States.padded(4)));
    }
    data.end();
    double[] slopes = GaussianScales.slopes(data, parameters, new ThreadTeam(1));
    for (int unit = 0; unit < 3; unit++) {
      float[] wider = {1, 1, 1};
      float[] narrower = {1, 1, 1};
      wider[unit] = (float) Math.exp(0.005);
      narrower[unit] = (float) Math.exp(-0.005);
      assertThat(slopes[unit])
          .isCloseTo(
              (new Textbook(stretched(rbm, wider)).logLikelihood(rows)
                      - new Textbook(stretched(rbm, narrower)).logLikelihood(rows))
                  / 0.01,
              within(1e-3));
    }
  }

  /** Two groups, about which the columns spread by 0.5 and by 30, and a constant column. */
  private static float[][] groups() {
    Random random = new Random(1);
    return IntStream.range(0, 600)
        .mapToObj(
            row ->
                new float[] {
                  (float) (row % 2 * 2 + 0.5 * random.nextGaussian()),
                  (float) (1000 + row % 2 * 100 + 30 * random.nextGaussian()),
                  7
                })
        .toArray(float[][]::new);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void eachColumnLearnsItsOwnSigmaAndTheRunKnowsItsLogZ(long seed, @TempDir Path folder) {
    Model trained =
        Training.on(groups())
            .set("visible", "gaussian")
            .hidden(1)
            .set("init.deviation", 0.5)
            .rate(0.1)
            .seed(seed)
            .run();
    ModelFiles.save(trained, folder.resolve("model"));
    Model model = ModelFiles.load(folder.resolve("model"));
    assertThat(model.bottom()).isEqualTo(trained.bottom());
    Units units = model.bottom().visible();
    assertThat(units.sigma(0)).isCloseTo(0.5, within(0.05));
    assertThat(units.sigma(1)).isCloseTo(30, within(3.0));
    assertThat(units.sigma(2)).isEqualTo(1);
    assertThat(model.trainingLogZ().orElseThrow())
        .isCloseTo(new Textbook(model.bottom()).logZ(), within(0.2));
  }

  @Test
  void aGivenSigmaStays() {
    Training training =
        Training.on(Fixtures.rows(Units.gaussian(3, 1), 50, 1))
            .set("visible", "gaussian")
            .hidden(2)
            .epochs(2);
    assertThat(training.set("sigma", 0.5).run().bottom().visible())
        .isEqualTo(Units.gaussian(3, 0.5));
    assertThat(training.resolve().has(TrainingSettings.SIGMA)).isFalse();
  }

  @Test
  void aStartKeepsItsDistribution() {
    Rbm rbm = Fixtures.rbm(Units.gaussian(new float[] {0.6f, 1.4f, 0.9f}), 3, 0.5, 1);
    float[][] rows = Fixtures.probabilities(3, 20, 2);
    Training training = Training.on(rows).startingFrom(Model.of(rbm)).epochs(0);
    assertThat(new Textbook(training.run().bottom()).logLikelihood(rows))
        .isCloseTo(new Textbook(rbm).logLikelihood(rows), within(1e-5));
    assertThatThrownBy(() -> training.set("sigma", 1).resolve())
        .hasMessageContaining("its own for each column");
  }

  @Test
  void rowsOfBitsAreRescaledAsAnyNumbersAre() {
    float[][] rows = Fixtures.rows(Units.binary(4), 60, 1);
    float[][] doubled =
        Arrays.stream(rows)
            .map(row -> new float[] {2 * row[0], 2 * row[1], 2 * row[2], 2 * row[3]})
            .toArray(float[][]::new);
    Function<float[][], float[]> hiddenBias =
        own ->
            Training.on(own)
                .set("visible", "gaussian")
                .trainer("cd")
                .hidden(3)
                .epochs(5)
                .run()
                .bottom()
                .hiddenBias();
    assertThat(hiddenBias.apply(rows)).containsExactly(hiddenBias.apply(doubled), within(1e-6f));
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void aColumnWithRareLargeCellsKeepsItsVariance(long seed) {
    float[][] rows = Fixtures.rows(Units.gaussian(2, 1), 1000, 1);
    IntStream.range(0, rows.length).forEach(row -> rows[row][1] = row % 500 == 0 ? 10 : 0);
    Model model =
        Training.on(rows)
            .set("visible", "gaussian")
            .trainer("cd")
            .hidden(1)
            .rate(1e-6)
            .epochs(60)
            .seed(seed)
            .run();
    assertThat(model.bottom().visible().sigma(1))
        .isCloseTo(10 * Math.sqrt(0.002 * 0.998), within(0.03));
  }
}
