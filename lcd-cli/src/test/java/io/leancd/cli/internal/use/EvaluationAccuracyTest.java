package io.leancd.cli.internal.use;

import static io.leancd.cli.internal.Outcome.lcd;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Settings;
import io.leancd.core.Estimate;
import io.leancd.core.Evaluation;
import io.leancd.core.Training;
import io.leancd.core.testing.Fixtures;
import io.leancd.datasets.DataLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The figures of docs/evaluation.md, on real data. */
@EnabledIfSystemProperty(
    named = "lcd.slow",
    matches = "true",
    disabledReason = "takes minutes; add -Dlcd.slow=true")
class EvaluationAccuracyTest {
  private static final int SEEDS = 100;

  @Test
  void findsThePublishedFiguresOfAModelTrainedElsewhere(@TempDir Path folder) throws IOException {
    Path model =
        Files.copy(
            Fixtures.realData("reference-rbm/cd25.safetensors"),
            folder.resolve("cd25.safetensors"));
    JsonNode result =
        lcd("evaluate", model, "--data", Fixtures.realData("reference-rbm/test.npz"), "--json")
            .json();
    assertThat(result.get("log_z").asDouble()).isCloseTo(451.28, within(0.5));
    assertThat(result.get("log_likelihood").asDouble()).isCloseTo(-86.35, within(0.5));
  }

  @ParameterizedTest
  @CsvSource({
    "mnist/t10k-images-idx3-ubyte.gz, binary, data.binarize, threshold",
    "nltcs/nltcs.train.data, binary, data.header, false",
    "digits/digits.csv.gz, gaussian, data.label, last"
  })
  void intervalsCoverTheExactLogZAboutAsOftenAsTheyClaim(
      String file, String visible, String key, String value) {
    Settings reading =
        Settings.of(
            Map.of(
                "data.path", Fixtures.realData(file).toString(), "visible", visible, key, value));
    DataSet rows = DataLoader.create().forTraining(reading).training();
    Model model =
        Training.on(rows)
            .set("visible", visible)
            .set("hidden", 16)
            .set("epochs", 20)
            .set("threads", 1)
            .run();
    Evaluation evaluation = Evaluation.of(model).set("threads", 1);
    double exact = evaluation.logZ().value();
    Evaluation brief =
        evaluation.set("method", "ais").set("ais.runs", 100).set("ais.temperatures", 1000);
    List<Estimate> estimates =
        IntStream.range(0, SEEDS).mapToObj(seed -> brief.set("seed", seed).logZ(rows)).toList();
    long covered =
        estimates.stream().filter(ais -> ais.lower() <= exact && exact <= ais.upper()).count();
    System.out.printf(
        Locale.ROOT,
        "%s: %d of %d cover; mean width %.3f; %d warn%n",
        file,
        covered,
        SEEDS,
        estimates.stream().mapToDouble(ais -> ais.upper() - ais.lower()).average().orElseThrow(),
        estimates.stream().filter(ais -> ais.warning().isPresent()).count());
    // Three standard deviations below 95 of 100.
    assertThat(covered).isGreaterThanOrEqualTo(88);
  }
}
