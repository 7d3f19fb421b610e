package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.Model;
import io.leancd.api.Units;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that are given to a trained model. */
class LaterDataTest extends Fixture {
  private Model named() {
    return trainedOn(csv("name,a,b,kind\np,0,0,x\nq,10,100,y\n"), "scale", "label=kind");
  }

  /** Twenty 8 x 8 pictures of a line, along the second row or down the second column. */
  private Path lines(int ink, int paper, boolean down) {
    return csv(
        (IntStream.range(0, 64)
                    .mapToObj(
                        pixel -> String.valueOf((down ? pixel % 8 : pixel / 8) == 1 ? ink : paper))
                    .collect(Collectors.joining(","))
                + "\n")
            .repeat(20));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,a,b,kind\nr,5,25,x\n",
        "kind,extra,b,a\nx,7,25,5\n",
        "b;a\n25;5\n",
        "r,5,25,x\n",
        "5,25\n"
      })
  void columnsAreMatchedByNameOrElseByPosition(String text) {
    Model model = named();
    assertThat(cells(later(model, csv(text)))).isDeepEqualTo(rows(".5 .25"));
    assertThat(warnings).isEmpty();
  }

  @Test
  void columnsThatDoNotMatchAreNamed() {
    Model model = named();
    assertRefused(() -> later(model, csv("a,c\n1,2\n")), "lacks the model's columns b", "a, c");
    assertRefused(() -> later(model, csv("1,2,3\n")), "3 columns", "takes 2");
    assertRefused(
        () -> later(model, file("a.npy", npy("|u1", false, "2, 3", new byte[6]))),
        "`data.samples=columns`");
    later(model, csv("x,y\n5,25\n"));
    assertThat(warnings).singleElement().asString().contains("by position");
  }

  @Test
  void theChoiceOfRowsIsNotReused() {
    Path file = csv("1,0\n0,1\n1,1\n");
    assertThat(cells(later(trainedOn(file, "rows=2", "shuffle"), file)))
        .isDeepEqualTo(rows("1 0; 0 1; 1 1"));
  }

  @Test
  void cellsJustOutsideTheTrainingRangeAreClamped() {
    Model model = named();
    assertThat(cells(later(model, csv("a,b\n-1,120\n")))).isDeepEqualTo(rows("0 1"));
  }

  @Test
  void bitsForAModelOfGreyLevelsAreRefusedUnlessPreprocessed() {
    Model model = trainedOn(lines(255, 0, false), "binarize=threshold");
    Path bits = lines(1, 0, false);
    assertRefused(() -> later(model, bits), "0..1", "0..255", "`data.preprocessed=true`");
    assertThat(cells(later(model, bits, "preprocessed"))[0][8]).isEqualTo(1);
    assertThat(cells(later(model, bits, "preprocessed=false"))[0]).containsOnly(0);
    assertThat(warnings).isEmpty();
  }

  @Test
  void greyLevelsForAModelOfBitsAreRefusedUnlessBinarised() {
    Model model = trainedOn(lines(1, 0, false));
    float[][] bits = cells(later(model, lines(1, 0, false)));
    assertRefused(
        () -> later(model, lines(255, 0, false)), "line 1, column 9", "`data.binarize=threshold`");
    assertThat(cells(later(model, lines(255, 0, false), "binarize=threshold"))).isDeepEqualTo(bits);
  }

  @Test
  void otherUnitsForAGaussianModelAreRefused() {
    Model model = trainedOn(csv("1.5,2\n1.8,3\n"), "visible=gaussian");
    assertRefused(() -> later(model, csv("150,200\n")), "150..200", "1.5..3");
  }

  @ParameterizedTest
  @CsvSource({"255,0,true,`data.pixel-order=columns`", "0,255,false,swapped", "16,0,false,0..16"})
  void picturesUnlikeTheTrainingOnesAreWarnedOf(int ink, int paper, boolean down, String phrase) {
    Model model = trainedOn(lines(255, 0, false), "scale");
    later(model, lines(ink, paper, down));
    assertThat(warnings).singleElement().asString().contains(phrase);
  }

  @Test
  void bitsForAModelOfSpinsAreReadAsSpins() {
    Model model = trainedOn(csv("-1,1\n1,-1\n"), "scale");
    assertThat(spelled(later(model, csv("1,0\n")), "")).containsExactly("10");
    assertThat(notes).anyMatch(note -> note.contains("0 is read as -1"));
  }

  @Test
  void bitsForAModelOfSignedCellsAreWarnedOf() {
    Model model = trainedOn(csv("-1,1\n1,0\n"), "scale");
    later(model, csv("1,0\n"));
    assertThat(warnings).singleElement().asString().contains("-1..1", "`data.preprocessed=true`");
  }

  @Test
  void missingCellsAreGapsAndAreCounted() {
    Model model = trainedOn(csv("1,0,1\n0,1,1\n"));
    Path file = csv(",?,1\n,NA,0\n");
    assertThat(spelled(later(model, file), "")).containsExactly("??1", "??0");
    assertThat(notes).anyMatch(note -> note.contains("4 missing cells"));
    assertThat(spelled(loader.forModelWithMissing(model, settings(file)), ""))
        .containsExactly("??1", "??0");
  }

  private static Model storing(String json) {
    return model(Units.binary(2)).withMetadata(Map.of("preprocessing", json));
  }

  /** Models in users' hands hold this text, so it must go on meaning the same. */
  @Test
  void format1IsWrittenAndReplayed() {
    String json =
        """
        {"version":1,"names":["a","b","kind"],"roles":"ddl",\
        "dialect":{"data.decimal":"point","data.header":true,"data.separator":","},\
        "numeric":{"low":[0.0,2.0],"high":[4.0,8.0],"clamp":true,"binarize":"threshold","seed":1,\
        "flip":true,"mean":[],"deviation":[]},"profile":{"min":0.0,"max":8.0,"means":[2.0,5.0]}}\
        """;
    assertThat(
            trainedOn(csv("a,b,kind\n0,2,x\n4,8,y\n"), "label=kind", "binarize=threshold", "flip")
                .metadata())
        .containsEntry("preprocessing", json);
    assertThat(cells(later(storing(json), csv("b,a\n4,3\n")))).isDeepEqualTo(rows("0 1"));
  }

  @Test
  void damagedOrNewerPreprocessingIsRefused() {
    assertRefused(() -> Preprocessing.of(storing("{\"version\":3}")), "newer");
    for (String json :
        List.of(
            "",
            "{",
            "null",
            "{\"version\":1}",
            "{\"version\":1,\"names\":[],\"roles\":\"dd\",\"dialect\":{}}")) {
      assertRefused(() -> Preprocessing.of(storing(json)), "damaged");
    }
  }
}
