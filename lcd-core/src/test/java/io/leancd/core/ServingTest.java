package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Units;
import io.leancd.core.internal.model.DeepTextbook;
import io.leancd.core.testing.Fixtures;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ServingTest {
  static Stream<Model> models() {
    return Stream.concat(
        Stream.of(Units.binary(130), Units.gaussian(19, 0.8), Units.categorical(List.of(3, 21, 4)))
            .map(units -> Model.of(Fixtures.rbm(units, 37, 0.2, 1))),
        Stream.of(Model.Kind.DBN, Model.Kind.DBM)
            .map(kind -> DeepTextbook.random(kind, "binary", 2).model()));
  }

  private static Inference of(Model model) {
    return Inference.of(model).sampleSteps(5);
  }

  @ParameterizedTest
  @MethodSource("models")
  void oneRowHasTheBitsOfItsBatchOnAnyThread(Model model) {
    float[][] rows = Fixtures.rows(model.bottom().visible(), 200, 1);
    Inference inference = of(model);
    assertThat(Arrays.stream(rows).parallel().mapToDouble(inference::freeEnergyOf).toArray())
        .containsExactly(of(model).freeEnergy(rows));
  }

  @Test
  void aRowOfBitsKeepsItsBitsAmongProbabilities() {
    Inference inference = of(models().findFirst().orElseThrow());
    float[][] rows = Fixtures.probabilities(130, 20, 1);
    rows[3] = Fixtures.rows(Units.binary(130), 1, 1)[0];
    assertThat(Arrays.stream(rows).mapToDouble(inference::freeEnergyOf).toArray())
        .containsExactly(inference.freeEnergy(rows));
  }

  @Test
  void aBadRowIsRefused() {
    Inference inference = of(Model.of(Fixtures.T));
    for (float[] row : new float[][] {{1, 0}, {1, 0, 2}, {1, 0, Float.POSITIVE_INFINITY}}) {
      assertThatThrownBy(() -> inference.freeEnergyOf(row)).isInstanceOf(BadInputException.class);
    }
  }

  @ParameterizedTest
  @MethodSource("models")
  void rangesOfSamplesJoinIntoOneCall(Model model) {
    for (Inference inference :
        List.of(of(model), of(model).set("sample.chains", 7).set("sample.thin", 2))) {
      assertThat(
              Stream.of(
                      inference.sampleLazily(0, 3),
                      inference.sampleLazily(3, 70),
                      inference.sampleLazily(73, 27))
                  .flatMap(range -> range)
                  .toArray(float[][]::new))
          .isDeepEqualTo(inference.sample(100));
    }
  }

  @ParameterizedTest
  @MethodSource("models")
  void rangesOfAnnealingRunsMergeIntoOneCall(Model model) {
    DataSet rows = Fixtures.data(model.bottom().visible(), 30, 1);
    Evaluation evaluation = Evaluation.of(model).method("ais").runs(50).temperatures(30);
    AnnealingRuns first = evaluation.anneal(rows, 0, 13);
    AnnealingRuns rest = evaluation.anneal(rows, 13, 37);
    assertThat(rest.merge(first).logZ())
        .usingRecursiveComparison()
        .isEqualTo(evaluation.logZ(rows));

    assertThatThrownBy(() -> first.merge(first)).hasMessageContaining("not neighbours");
    assertThatThrownBy(() -> first.merge(evaluation.seed(2).anneal(rows, 13, 1)))
        .hasMessageContaining("differ");
  }

  @ParameterizedTest
  @MethodSource("models")
  void modelsFollowEachOtherOnAStream(Model model, @TempDir Path folder) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ModelFiles.write(model, out);
    ModelFiles.save(model, folder.resolve("model"));
    assertThat(folder.resolve("model")).hasBinaryContent(out.toByteArray());

    byte[] cut = Arrays.copyOf(out.toByteArray(), out.size() - 1);
    assertThatThrownBy(() -> ModelFiles.read(new ByteArrayInputStream(cut)))
        .isInstanceOf(BadInputException.class);

    ModelFiles.write(Model.of(Fixtures.T), out);
    InputStream in = new ByteArrayInputStream(out.toByteArray());
    assertThat(ModelFiles.read(in).layers()).isEqualTo(model.layers());
    assertThat(ModelFiles.read(in).bottom()).isEqualTo(Fixtures.T);
  }

  @Test
  void settingsAreCheckedBeforeTheFirstCall() {
    Inference inference = Inference.of(Model.of(Fixtures.T));
    assertThat(inference.sampleSteps(9).temperature(2).imputeSteps(4).seed(5).resolve().asMap())
        .containsAllEntriesOf(
            Map.of("sample.steps", 9, "sample.temperature", 2.0, "impute.steps", 4, "seed", 5L));
    for (Inference bad :
        List.of(
            inference.layer(1),
            inference.sampleSteps(-1),
            inference.set("sampel.steps", 1),
            inference.set("sampler", "none"),
            inference.set("sample.hold", 9))) {
      assertThatThrownBy(bad::resolve).isInstanceOf(BadInputException.class);
    }
  }

  @Test
  void aModelOfTheFirstReleaseTellsHowItWasFitted(@TempDir Path folder) {
    Path file = folder.resolve("model");
    ModelFiles.save(
        Model.of(Fixtures.T)
            .withMetadata(Map.of("settings", "{\"trainer\":\"pcd\",\"k\":7,\"pcd.restart\":true}")),
        file);
    assertThat(ModelFiles.load(file).fittedSteps()).contains(7);
  }
}
