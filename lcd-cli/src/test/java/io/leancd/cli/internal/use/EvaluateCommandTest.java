package io.leancd.cli.internal.use;

import static io.leancd.cli.internal.Outcome.lcd;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.cli.internal.Outcome;
import io.leancd.core.Estimate;
import io.leancd.core.ModelFiles;
import io.leancd.core.testing.Fixtures;
import io.leancd.datasets.DataLoader;
import io.leancd.datasets.TrainingData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EvaluateCommandTest {
  @TempDir Path folder;
  private Path model;
  private Path row;
  private Path kept;

  @BeforeEach
  void saveTheModelWorkedByHand() throws IOException {
    model = folder.resolve("model.safetensors");
    kept = folder.resolve("model.logz.json");
    row = Files.writeString(folder.resolve("row.csv"), "1,0,1\n");
    ModelFiles.save(Model.of(Fixtures.T), model);
  }

  private Outcome evaluate(Object... more) {
    return lcd(
        Stream.concat(Stream.of("evaluate", folder, "--data", row, "--json"), Stream.of(more))
            .toArray());
  }

  private Optional<Estimate> keptEstimate() {
    return new LogZFile(model, ModelFiles.load(model), Monitor.SILENT).read();
  }

  @Test
  void picksTheExactSumAndSaysSo() {
    JsonNode result = evaluate().json();
    assertThat(result.get("method").asText()).isEqualTo("exact");
    assertThat(result.get("log_z").asDouble()).isCloseTo(3.9933101, within(1e-6));
    assertThat(result.get("log_likelihood").asDouble()).isCloseTo(Math.log(0.084927), within(1e-5));
    assertThat(result.get("units").asText()).contains("nats");
  }

  @Test
  void annealsWithAnInterval() {
    JsonNode result = evaluate("--method", "ais", "--temperatures", 1000).json();
    assertThat(result.get("log_z").asDouble())
        .isCloseTo(3.99331, within(0.01))
        .isStrictlyBetween(
            result.at("/log_z_interval_95/0").asDouble(),
            result.at("/log_z_interval_95/1").asDouble());
    assertThat(result.get("how").asText()).contains("200 runs of 1000 temperatures");
  }

  @Test
  void labelsThePseudoLikelihoodOfARowAndOfAUnit() {
    JsonNode result = evaluate("--method", "pseudo").json();
    assertThat(result.get("pseudo_likelihood").asDouble()).isCloseTo(-2.466991, within(1e-6));
    assertThat(result.get("pseudo_likelihood_per_unit").asDouble())
        .isCloseTo(-2.466991 / 3, within(1e-6));
  }

  @Test
  void keepsTheBestLogZForTheseWeightsAndUnitsAlone() {
    evaluate("--method", "raise", "--temperatures", 10).succeeded();
    assertThat(kept).doesNotExist();
    evaluate("--method", "ais", "--temperatures", 10).succeeded();
    assertThat(keptEstimate().orElseThrow().method()).isEqualTo("ais");
    assertThat(evaluate().json().get("method").asText()).isEqualTo("exact");
    evaluate("--method", "ais", "--temperatures", 10).succeeded();
    assertThat(keptEstimate().orElseThrow().value()).isCloseTo(3.9933101, within(1e-6));
    assertThat(evaluate().err()).contains(kept.toString());

    Rbm t = Fixtures.T;
    ModelFiles.save(
        Model.of(new Rbm(Units.gaussian(3, 1), t.weights(), t.visibleBias(), t.hiddenBias())),
        model);
    assertThat(keptEstimate()).isEmpty();
    ModelFiles.save(Model.of(Fixtures.rbm(Units.binary(3), 2, 1, 1)), model);
    assertThat(keptEstimate()).isEmpty();
  }

  @Test
  void reusesAnAnnealedLogZOnlyUnderTheSameSettings() throws IOException {
    ModelFiles.save(Model.of(Fixtures.rbm(Units.binary(30), 30, 0.1, 1)), model);
    Files.writeString(row, "1,0,".repeat(14) + "1,0\n");
    JsonNode first = evaluate("--temperatures", 20).json();
    Outcome again = evaluate("--temperatures", 20, "--threads", 1);
    assertThat(again.err()).contains(kept.toString());
    assertThat(again.json()).isEqualTo(first);
    assertThat(evaluate("--temperatures", 30).json().get("how").asText())
        .contains("30 temperatures");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "null", "{}", "[1]", "{\"weights_sha256\": null}", "{\"log_z\": 3."})
  void replacesADamagedFile(String content) throws IOException {
    Files.writeString(kept, content);
    evaluate().succeeded();
    assertThat(keptEstimate()).isPresent();
  }

  /** A folder in the file's place stops any user, as a read-only folder does not stop root. */
  @Test
  void onlyWarnsIfLogZCannotBeKept() throws IOException {
    Files.createDirectories(kept.resolve("in-the-way"));
    Outcome outcome = evaluate();
    assertThat(outcome.json().has("log_likelihood")).isTrue();
    assertThat(outcome.err()).contains("Log Z is not kept");
  }

  @Test
  void refusesALikelihoodOfFractionsButMeasuresTheirReconstruction() throws IOException {
    Files.writeString(row, "1,0.25,1\n");
    evaluate().refused("0.25", "--binarize");
    evaluate("--method", "pseudo").refused("--binarize");
    assertThat(evaluate("--method", "reconstruction").json().get("reconstruction_error").asDouble())
        .isPositive();
  }

  @Test
  void refusesBadSettings() {
    evaluate("--method", "guess").refused("exact, ais, raise, pseudo");
    evaluate("--set", "ais.run=50").refused("ais.runs");
    evaluate("--runs", 2).refused("ais.runs", "from 10");
    lcd("evaluate", model).refused("--data");
  }

  /**
   * With no weights, the standardised cells ±1 are standard normal, as 10 and 30 are N(20, 10²).
   */
  @Test
  void givesAGaussianDensityOnBothScales() throws IOException {
    Files.writeString(row, "x\n10\n30\n");
    Settings gaussian = Settings.defaults().with("visible", "gaussian");
    TrainingData data = DataLoader.create().forTraining(gaussian.with("data.path", row.toString()));
    Rbm zero = new Rbm(Units.gaussian(1, 1), new float[1][2], new float[1], new float[2]);
    ModelFiles.save(Model.of(zero).withMetadata(data.preprocessing().toMetadata()), model);
    JsonNode result = evaluate().json();
    double standard = -0.5 - Math.log(2 * Math.PI) / 2;
    assertThat(result.get("units").asText()).contains("density");
    assertThat(result.get("log_likelihood").asDouble()).isCloseTo(standard, within(1e-5));
    assertThat(result.get("log_likelihood_in_data_units").asDouble())
        .isCloseTo(standard - Math.log(10), within(1e-5));
  }
}
