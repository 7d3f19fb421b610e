package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which columns and rows are used, and which are held out. */
class ChoosingTest extends Fixture {
  private static final String TABLE = "name,a,b,c,kind\np,0,1,1,x\nq,1,0,1,y\n";

  /** Rows with an id, a group of four and a number that two rows in ten share. */
  private Path hundredRows() {
    return csv(
        "id,family,x\n"
            + IntStream.range(0, 100)
                .mapToObj(
                    row -> "r%d,f%d,%d\n".formatted(row, row / 4, row % 10 == 4 ? row - 1 : row))
                .collect(Collectors.joining()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "label=kind | a,b,c",
        "drop=last | a,b,c",
        "columns=2-3 | a,b",
        "columns=c,a | a,c",
        "drop=b,5 | a,c",
        "id=4-last | a,b"
      })
  void columnsAreChosenByNameOrPosition(String option, String names) {
    assertThat(load(csv(TABLE), option).columnNames()).containsExactly(names.split(","));
  }

  @Test
  void theColumnsUsedAreAnnounced() {
    load(csv(TABLE), "label=kind", "drop=c");
    assertThat(notes)
        .singleElement()
        .asString()
        .endsWith(
            "2 rows, columns 2-3 ('a' to 'b'); ids: 1 ('name'); labels: 5 ('kind'); not used: 4"
                + " ('c').");
  }

  @Test
  void aChoiceThatIsOpenOrImpossibleIsRefused() {
    assertRefused(() -> load(csv(TABLE)), "column 5 ('kind')", "`data.label=5`");
    assertRefused(() -> load(csv(TABLE), "label=Kind"), "'Kind'", "name, a, b, c, kind");
    assertRefused(() -> load(csv(TABLE), "drop=0"), "1 to 5");
    assertRefused(() -> load(csv(TABLE), "drop=1-last"), "No column");
    assertRefused(() -> load(csv(TABLE), "label=kind", "image=2x2"), "4 cells", "3 to model");
    assertRefused(() -> load(csv("a,a\n0,1\n"), "drop=a"), "several columns");
    assertRefused(() -> load(csv("0,1,2\n0,1,1\n1,1,0\n"), "drop=1"), "a name or a position");
  }

  @Test
  void picturesListedByColumnAreTurnedUpright() {
    assertThat(raw(csv("1,4,2,5,3,6\n"), "image=2x3", "pixel-order=columns"))
        .isDeepEqualTo(rows("1 2 3 4 5 6"));
  }

  @Test
  void firstRowsComeAfterAShuffleWithItsOwnSeed() {
    Path file = hundredRows();
    List<String> all = ids(load(file, "drop=family", "scale"));
    List<String> shuffled = ids(load(file, "drop=family", "scale", "shuffle"));
    assertThat(shuffled)
        .isNotEqualTo(all)
        .containsExactlyInAnyOrderElementsOf(all)
        .isNotEqualTo(ids(load(file, "drop=family", "scale", "shuffle", "seed=2")));
    assertThat(ids(load(file, "drop=family", "scale", "rows=3"))).isEqualTo(all.subList(0, 3));
    Data first = load(file, "drop=family", "range=0,100", "shuffle", "rows=3");
    assertThat(ids(first)).isEqualTo(shuffled.subList(0, 3));
    assertThat(cells(first)[2])
        .isEqualTo(cells(load(file, "drop=family", "range=0,100"))[all.indexOf(shuffled.get(2))]);
    load(file, "drop=family", "scale", "rows=101");
    assertThat(warnings).singleElement().asString().contains("only 100 rows");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void copiesAndGroupsStayOnOneSide(int seed) {
    TrainingData data =
        loader.forTraining(
            settings(
                hundredRows(),
                "group=family",
                "range=0,100",
                "validation-fraction=0.3",
                "seed=" + seed));
    Data held = data.validation().orElseThrow();
    // Whole groups of four can miss the target by two.
    assertThat(held.rows()).isBetween(28, 32).isEqualTo(100 - data.training().rows());
    assertThat(labels(held)).doesNotContainAnyElementsOf(labels(data.training()));
    assertThat(spelled(held, "")).doesNotContainAnyElementsOf(spelled(data.training(), ""));
  }

  @Test
  void everyNthDistinctRowIsHeldOutWithItsCopies() {
    Path file = csv("id,a,b\np,0,0\nq,0,0\nr,0,1\ns,1,0\nt,0,1\nu,1,1\n");
    assertThat(
            ids(
                loader
                    .forTraining(settings(file, "validation-every=2"))
                    .validation()
                    .orElseThrow()))
        .containsExactly("r", "t", "u");
    assertThat(ids(load(file, "distinct"))).containsExactly("p", "r", "s", "u");
  }

  @Test
  void anImpossibleSplitIsRefused() {
    Path file = csv("1,0\n1,0\n1,0\n");
    assertRefused(() -> load(file, "validation-fraction=0.5"), "cannot be split");
    assertRefused(() -> load(file, "validation-fraction=0.5", "validation=" + file), "one place");
  }

  @Test
  void aValidationFileHasTheTrainingFilesRolesAndScale() {
    Path held = file("held.csv", "5,4,9,2\n");
    Data data =
        loader
            .forTraining(
                settings(
                    csv("0,0,7,1\n10,8,8,3\n"),
                    "scale",
                    "label=3",
                    "weight-column=4",
                    "validation=" + held))
            .validation()
            .orElseThrow();
    assertThat(cells(data)).isDeepEqualTo(rows(".5 .5"));
    assertThat(labels(data)).containsExactly("9");
    assertThat(weights(data)).containsExactly(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "newt\ncat\ncat\n",
        "kind\nnewt\ncat\ncat\n",
        "newt,\ncat,\ncat,\n",
        ",0\n0,newt\n1,cat\n2,cat\n",
        "sep=;\nkind\nnewt\ncat\ncat\n"
      })
  void labelsFromAFileStayWithTheirRows(String text) {
    String option = "label-file=" + file("labels.csv", text);
    assertThat(labels(load(csv("1,0\n0,1\n1,1\n"), option, "rows=2")))
        .containsExactly("newt", "cat");
  }

  @Test
  void labelsMustBeAsManyAsRows() {
    assertRefused(
        () -> load(csv("1,0\n0,1\n"), "rows=1", "label-file=" + file("labels.csv", "0\n3\n4\n")),
        "3 labels",
        "2 rows",
        "header");
  }
}
