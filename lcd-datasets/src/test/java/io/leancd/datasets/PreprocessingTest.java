package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.Model;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreprocessingTest extends Fixture {
  private Path pixels() {
    return file(
        "images", idx(8, new int[] {2, 2, 2}, new byte[] {0, 127, -128, -1, 10, 20, -56, 0}));
  }

  @Test
  void imagesAreCutByOneRangeAndStayBitPacked() {
    Data data = load(pixels(), "binarize=threshold");
    assertThat(cells(data)).isDeepEqualTo(rows("0 0 1 1; 0 0 1 0"));
    assertThat(data.isBinary()).isTrue();
    assertThat(data.imageShape()).contains(new ImageShape(2, 2, 1));
    assertThat(cells(load(pixels(), "binarize=threshold", "flip", "rows=1")))
        .isDeepEqualTo(rows("1 1 0 0"));
  }

  @Test
  void tablesAreScaledByEachColumnUnlessToldOtherwise() {
    Path file = csv("0,10,7\n1,20,7\n4,50,7\n");
    assertThat(cells(load(file, "scale"))).isDeepEqualTo(rows("0 0 0; .25 .25 0; 1 1 0"));
    assertThat(cells(load(file, "scale-by=all"))[2]).containsExactly(0.08f, 1, 0.14f);
    assertThat(cells(load(file, "range=0,40"))[2]).containsExactly(0.1f, 1, 0.175f);
  }

  @Test
  void spinsAndBitsKeepTheirMeaningInConstantColumns() {
    assertThat(cells(load(csv("-1,1,-1\n1,1,-1\n"), "scale"))).isDeepEqualTo(rows("0 1 0; 1 1 0"));
    assertThat(cells(load(csv("1,1\n1,1\n"), "binarize=threshold")))
        .isDeepEqualTo(rows("1 1; 1 1"));
  }

  @ParameterizedTest
  @CsvSource({
    "255,`data.scale=true`",
    "-1,`data.scale=true`",
    "1e39,float",
    "inf,float",
    "x,not a number"
  })
  void aCellThatBinaryUnitsCannotTakeIsLocated(String cell, String remedy) {
    Path file = csv("a,b\n0,1\n\n1,0.5\n0,0\n1," + cell + "\n");
    assertRefused(() -> load(file), file + ", line 6, column 2 ('b')", cell, remedy);
  }

  @Test
  void probabilitiesPassAsTheyAre() {
    Data data = load(csv("1,0\n0.25,1\n"));
    assertThat(data.isBinary()).isFalse();
    assertThat(cells(data)).isDeepEqualTo(rows("1 0; .25 1"));
  }

  @Test
  void samplingDrawsEachCellOnceWithItsProbability() {
    Path file = csv("0,1,0.3,0.3\n".repeat(4000));
    float[][] cells = cells(load(file, "binarize=sample", "range=0,1"));
    assertThat(Stream.of(cells)).allMatch(row -> row[0] == 0 && row[1] == 1);
    // Four standard errors.
    assertThat(Stream.of(cells).mapToDouble(row -> row[2]).average().orElseThrow())
        .isCloseTo(0.3, within(0.03));
    assertThat(Stream.of(cells).mapToDouble(row -> row[2] * row[3]).average().orElseThrow())
        .isCloseTo(0.09, within(0.02));
    assertThat(cells(load(file, "binarize=sample", "range=0,1"))).isDeepEqualTo(cells);
    assertThat(
            Arrays.deepEquals(cells(load(file, "binarize=sample", "range=0,1", "seed=2")), cells))
        .isFalse();
  }

  @Test
  void gaussianUnitsAreStandardisedAndAConstantColumnStaysFinite() {
    Data data = load(csv("1,5\n5,5\n"), "visible=gaussian");
    assertThat(cells(data)).isDeepEqualTo(rows("-1 0; 1 0"));
    assertThat(data.preprocessing().restore(new float[] {2, 0})).containsExactly(7, 5);
  }

  @Test
  void theModelReplaysItsPreprocessing() {
    Model model = trainedOn(pixels(), "binarize=threshold", "flip");
    Path later = csv("130,100,0,90\n");
    assertThat(cells(loader.forModel(model, settings(later)))).isDeepEqualTo(rows("0 1 1 1"));
    assertThat(cells(loader.forModel(model, settings(later, "binarize=threshold", "flip"))))
        .isDeepEqualTo(rows("0 1 1 1"));
    assertThat(warnings).isEmpty();
  }

  @Test
  void binarisingWarnsOfConstantColumnsAndMergedLevels() {
    load(csv("a,b\n1,0\n2,100\n"), "binarize=threshold", "scale-by=all");
    load(csv("a,b\n0,0\n1,1\n2,1\n"), "binarize=threshold");
    assertThat(warnings).hasSize(2);
    assertThat(warnings.get(0)).contains("column 1 ('a') constant");
    assertThat(warnings.get(1)).contains("merges the levels of column 1 ('a')");
  }

  @Test
  void aColumnThatLooksLikeALabelIsPointedOut() {
    load(csv("0,1,1,7\n1,0,1,3\n"), "scale");
    assertThat(warnings).singleElement().asString().contains("`data.label=4`");
  }

  @Test
  void theAdviceKeepsEarlierLabelsAndYieldsToAChoiceOfColumns() {
    Path file = csv("kind,a,b,class\nx,0,1,1\ny,1,0,0\n");
    load(file, "label=kind", "columns=2-4");
    assertThat(warnings).isEmpty();
    load(file, "label=kind");
    assertThat(warnings).singleElement().asString().contains("`data.label=kind,4`");
  }

  @Test
  void aRowOfTotalsIsPointedOut() {
    load(csv("name,a,b\np,1,2\nq,3,4\nTotal,4,6\n"), "scale");
    assertThat(warnings).singleElement().asString().contains("'Total'", "`data.rows=2`");
  }

  @Test
  void heldOutRowsDoNotShapeTheScale() {
    TrainingData data =
        loader.forTraining(
            settings(
                csv("0\n10\n4\n2\n"),
                "visible=gaussian",
                "standardize=false",
                "scale",
                "validation-every=2"));
    assertThat(cells(data.training())).isDeepEqualTo(rows("0; 1"));
    assertThat(cells(data.validation().orElseThrow())).isDeepEqualTo(rows("2.5; .5"));
  }

  @Test
  void theJacobianIsThatOfTheSteps() {
    assertThat(load(csv("1,0\n5,6\n"), "visible=gaussian").preprocessing().logJacobian())
        .hasValueCloseTo(-Math.log(2 * 3), within(1e-12));
    assertThat(load(csv("1,0\n5,6\n"), "binarize=threshold").preprocessing().logJacobian())
        .isEmpty();
  }

  @Test
  void optionsThatContradictEachOtherAreRefused() {
    Path file = csv("1,5\n5,3\n");
    assertRefused(() -> load(file, "flip"), "`data.scale=true`");
    assertRefused(() -> load(file, "standardize"), "`visible=gaussian`");
    assertRefused(() -> load(file, "visible=categorical", "scale"), "Categories");
    assertRefused(() -> load(file, "range=5,1"), "data.range");
    assertRefused(() -> load(file, "binarise=sample"), "data.binarize");
  }

  @Test
  void resolvedSettingsLoadTheSameRows() {
    TrainingData first = loader.forTraining(settings(pixels(), "binarize=sample", "shuffle"));
    TrainingData again = loader.forTraining(first.settings());
    assertThat(cells(again.training())).isDeepEqualTo(cells(first.training()));
    assertThat(again.settings()).isEqualTo(first.settings());
  }
}
