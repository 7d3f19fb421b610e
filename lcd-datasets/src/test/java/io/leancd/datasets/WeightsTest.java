package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WeightsTest extends Fixture {
  @Test
  void rowsOfWeightZeroAreAsIfAbsent() {
    Data weighted =
        load(csv("a,b,w\n90,?,0\n-7,1,0\n1,2,1\n3,6,1\n"), "weight-column=w", "scale", "shuffle");
    Data absent = load(csv("a,b\n1,2\n3,6\n"), "scale", "shuffle");
    assertThat(cells(weighted)).isDeepEqualTo(cells(absent));
    assertThat(weights(weighted)).containsExactly(1, 1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.5\n0\n2\n",
        "\uFEFFweight\r\n0.5\r\n0\r\n2\r\n",
        "0.5 0 2\n",
        "Weights of May\nby region\n\nweight\n0.5\n0\n2\n",
        "# Exported: 2024-08-19\n# Source: survey\nweight\n0.5\n0\n2\n",
        "w;\n0,5;\n0;\n2;\n",
        ",w\n0,0.5\n1,0\n2,2\n"
      })
  void weightsComeFromAFile(String text) {
    Data data = load(csv("1,0\n0,1\n1,1\n"), "weight-file=" + file("w.csv", text));
    assertThat(cells(data)).isDeepEqualTo(rows("1 0; 1 1"));
    assertThat(weights(data)).containsExactly(0.5, 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"w", "3"})
  void aValidationFileHasItsOwnWeights(String column) {
    assertThat(weights(validation(column, "a,b,w\n1,1,4\n0,0,0\n0,1,2\n"))).containsExactly(4, 2);
  }

  @Test
  void aValidationFileNeedsNoWeights() {
    assertThat(weights(validation("w", "a,b\n1,1\n0,1\n"))).containsExactly(1, 1);
  }

  private Data validation(String column, String text) {
    return loader
        .forTraining(
            settings(
                csv("a,b,w\n1,0,5\n0,1,7\n"),
                "weight-column=" + column,
                "validation=" + file("held.csv", text)))
        .validation()
        .orElseThrow();
  }

  @Test
  void weightsFollowTheFilesDecimalMark() {
    assertThat(weights(load(csv("a;w\n1;0,5\n0;1.000\n"), "weight-column=w")))
        .containsExactly(0.5, 1000);
    assertThat(
            weights(
                load(
                    csv("1;0\n0;1\n"), "decimal=comma", "weight-file=" + file("w", "0,5\n2,25\n"))))
        .containsExactly(0.5, 2.25);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-1", "NaN", "inf", "heavy"})
  void aBadWeightIsLocated(String weight) {
    assertRefused(
        () -> load(csv("a,w\n1,1\n0," + weight + "\n1,2\n"), "weight-column=w"),
        "line 3, column 2 ('w')",
        "not a weight");
    assertRefused(
        () -> load(csv("1\n0\n1\n"), "weight-file=" + file("w.txt", "1\n" + weight + "\n2\n")),
        "w.txt, line 2",
        "not a weight");
  }

  @Test
  void weightsThatCannotServeAreRefused() {
    Path file = csv("a,w\n1,0\n0,0\n");
    assertRefused(() -> load(file, "weight-column=w"), "are zero");
    assertRefused(
        () -> load(file, "weight-file=" + file("w.txt", "1\n2\n3\n")), "3 weights", "2 rows");
    assertRefused(
        () -> load(file, "weight-file=" + file("w.csv", "w,remark\n1,seen\n2,seen\n")),
        "2 columns");
    assertRefused(() -> load(file, "weight-column=w", "weight-file=" + file), "one place");
    assertRefused(() -> load(csv("0.5,1\n"), "weight-identity=0.8"), "`data.binarize=threshold`");
  }

  @Test
  void identityCountsAtItsThresholdAndDividesGivenWeights() {
    Path file = csv("1,1,1,1,1,4\n1,1,1,1,0,1\n1,1,1,0,0,1\n1,1,1,1,1,0\n");
    assertThat(weights(load(file, "weight-column=6", "weight-identity=0.8")))
        .containsExactly(2, 1 / 3.0, 0.5);
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 64, 150})
  void neighboursMatchALetterByLetterCount(int sites) {
    Random random = new Random(sites);
    String alphabet = "ACDEFGHIKLMNPQRSTVWY-";
    int[] ancestor = random.ints(sites, 0, 21).toArray();
    List<String> family =
        Stream.generate(
                () ->
                    Arrays.stream(ancestor)
                        .map(state -> random.nextInt(8) == 0 ? random.nextInt(21) : state)
                        .mapToObj(state -> alphabet.substring(state, state + 1))
                        .collect(Collectors.joining()))
            .limit(60)
            .toList();
    double[] expected =
        family.stream()
            .mapToDouble(
                one ->
                    1.0
                        / family.stream()
                            .filter(
                                other ->
                                    5
                                            * IntStream.range(0, sites)
                                                .filter(
                                                    site -> one.charAt(site) == other.charAt(site))
                                                .count()
                                        >= 4L * sites)
                            .count())
            .toArray();
    assertThat(Arrays.stream(expected).distinct().count()).isGreaterThan(3);
    assertThat(
            weights(
                load(
                    file("a.fa", ">s\n" + String.join("\n>s\n", family)),
                    "alphabet=protein",
                    "weight-identity=0.8")))
        .containsExactly(expected);
  }
}
