package io.leancd.cli.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import io.leancd.api.EpochReport;
import io.leancd.api.Settings;
import io.leancd.api.Warning;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CurveWarningsTest {
  private static List<EpochReport> epochs(String figure, double... values) {
    return IntStream.range(0, values.length)
        .mapToObj(at -> new EpochReport(Map.of("epoch", at + 1, "seconds", 1, figure, values[at])))
        .toList();
  }

  @Test
  void curvesThatTurnAreWarnedOf() {
    assertThat(warningsOf(epochs("pseudo_likelihood", -100, -60, -63, -61))).isEmpty();
    assertThat(warningsOf(epochs("pseudo_likelihood", -100, -60, -90)))
        .singleElement()
        .asString()
        .contains("diverged", "-60 in epoch 2", "-90");
    assertThat(warningsOf(epochs("reconstruction_error", 5, 4, 9)))
        .singleElement()
        .asString()
        .contains("diverged");
    assertThat(warningsOf(epochs("validation_log_likelihood", -120, -100, -110)))
        .singleElement()
        .asString()
        .contains("overfitting");
  }

  @Test
  void nearlyPerfectFitMayWander() {
    assertThat(warningsOf(epochs("pseudo_likelihood", -3, -0.0004, -0.0009))).isEmpty();
    assertThat(warningsOf(epochs("reconstruction_error", 2, 0.001, 0.004))).isEmpty();
  }

  @Test
  void divergenceSuggestsARate() {
    List<EpochReport> epochs =
        Stream.of(
                Map.of("rate", 0.197, "pseudo_likelihood", -60),
                Map.of("rate", 0.1, "pseudo_likelihood", -90))
            .map(
                figures ->
                    new EpochReport(
                        ImmutableMap.<String, Object>builder()
                            .putAll(figures)
                            .put("epoch", 1)
                            .put("seconds", 1)
                            .build()))
            .toList();
    Settings pcd = Settings.of(Map.of("trainer", "pcd", "rate", 0.2));
    Function<Settings, String> advice =
        settings -> Iterables.getOnlyElement(CurveWarnings.of(epochs, settings)).message();
    assertThat(advice.apply(pcd)).contains("say to rate=0.05", "pcd.lifetime=200");
    assertThat(advice.apply(pcd.with("pcd.lifetime", 200))).contains("pcd.lifetime=50");
    assertThat(advice.apply(pcd.with("layers.0.rate", 4))).contains("layers.0.rate=1");
    assertThat(advice.apply(pcd.with("pcd.restart", true))).doesNotContain("lifetime");
    assertThat(advice.apply(pcd.with("trainer", "ml")))
        .contains("ml.steps")
        .doesNotContain("lifetime");
  }

  @Test
  void layersOfStackAreJudgedApart() {
    assertThat(
            warningsOf(
                List.of(
                    new EpochReport(
                        Map.of(
                            "epoch",
                            1,
                            "seconds",
                            1,
                            "stage",
                            "layer 0",
                            "pseudo_likelihood",
                            -10)),
                    new EpochReport(
                        Map.of(
                            "epoch",
                            1,
                            "seconds",
                            1,
                            "stage",
                            "layer 1",
                            "pseudo_likelihood",
                            -90)))))
        .isEmpty();
  }

  private static List<String> warningsOf(List<EpochReport> epochs) {
    return CurveWarnings.of(epochs, Settings.defaults()).stream().map(Warning::message).toList();
  }
}
