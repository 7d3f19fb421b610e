package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.Model;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RawRowsTest extends Fixture {
  @Test
  void aRowInMemoryIsPreparedAsInAFile() {
    Path file = csv("id,height,weight\na,1,10\nb,3,50\nc,2,20\n");
    Preprocessing scaled = Preprocessing.of(trainedOn(file, "id=id", "scale", "scale-by=column"));
    float[] expected = {0.5f, 0.25f};
    assertThat(scaled.prepare(2, 20)).containsExactly(expected);
    assertThat(scaled.prepare(List.of("c", "2", 20L))).containsExactly(expected);
    assertThat(scaled.prepare(Map.of("weight", 20, "height", " 2.0", "other", "x")))
        .containsExactly(expected);
    assertThat(scaled.prepare(Arrays.asList(null, "NA"))).containsExactly(Float.NaN, Float.NaN);

    for (String[] steps :
        new String[][] {
          {"id=id", "visible=gaussian"},
          {"id=id", "binarize=threshold", "flip"},
          {"id=id", "binarize=sample"}
        }) {
      Model model = trainedOn(file, steps);
      assertThat(Preprocessing.of(model).prepare(2.5, 17))
          .containsExactly(cells(later(model, file("one.csv", "id,height,weight\nd,2.5,17\n")))[0]);
    }
  }

  @Test
  void categoriesAreFoundByTheirSpelling() {
    Preprocessing coded =
        Preprocessing.of(
            trainedOn(csv("colour,size\nblue,1\nred,2\nred,1\n"), "visible=categorical", "header"));
    assertThat(coded.spell(coded.prepare(List.of("red", 1)))).containsExactly("red", "1");
    assertThat(coded.spell(coded.prepare(List.of("?", 2.0)))).containsExactly("?", "2");
    assertRefused(() -> coded.prepare(List.of("green", 1)), "colour", "green");
  }

  @Test
  void aRowThatDoesNotFitIsRefused() {
    Preprocessing plain = Preprocessing.of(trainedOn(csv("a,b\n1,0\n0,1\n")));
    assertRefused(() -> plain.prepare(1, 0, 1), "3");
    assertRefused(() -> plain.prepare(Map.of("a", 1)), "columns b;");
    assertRefused(() -> plain.prepare(List.of(1, "tall")), "tall");
  }
}
