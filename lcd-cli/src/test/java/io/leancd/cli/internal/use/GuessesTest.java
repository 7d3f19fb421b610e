package io.leancd.cli.internal.use;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.leancd.cli.internal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A guess about a header, an id, a layout or an index base is certain, or it is a warning. */
class GuessesTest extends Commands {
  private static final String CATEGORICAL = "--visible categorical";

  @Test
  void aNameThatIsAlsoAValueIsAName() {
    assertWarned(train(sample("header-is-a-value.csv"), CATEGORICAL), "taken as a header");
    assertThat(preprocessing().columnNames()).containsExactly("sex", "smoker", "region");
    assertThat(preprocessing().alphabets().get(0)).containsExactly("female", "male");
    assertThat(warnings(use("score", "", "--data", sample("header-is-a-value.csv")))).isEmpty();
    assertThat(warnings(train(sample("header-is-a-value.csv"), CATEGORICAL + " --header")))
        .isEmpty();
  }

  @Test
  void otherFirstLinesAreCertainOrAWarning() throws IOException {
    String rows =
        lines(60, row -> (row % 2 == 0 ? "red" : "blue") + "," + (row % 3 == 0 ? "big" : "small"));
    assertThat(warnings(train(write("t.csv", "colour,size\n" + rows), CATEGORICAL))).isEmpty();
    assertThat(warnings(train(write("t.csv", rows), CATEGORICAL))).isEmpty();
    assertWarned(train(write("t.csv", "q,q\n" + rows), CATEGORICAL), "taken as data");
    assertWarned(
        train(
            write("t.csv", "1,2,3,4\n" + lines(20, row -> "2,5,4," + (1 + row % 5))), CATEGORICAL),
        "may be a header");
    assertWarned(
        train(write("t.csv", "1,2,3,4,5,6,7,8\n8,7,6,5,4,3,2,1\n2,1,4,3,6,5,8,7\n"), CATEGORICAL),
        "numbers the columns");
  }

  @Test
  void wordsThatRepeatFurtherDownAreModelled() {
    assertThat(warnings(train(sample("repeating-first-column.csv"), CATEGORICAL))).isEmpty();
    assertThat(preprocessing().columnNames()).containsExactly("store", "size", "promo");
  }

  @Test
  void otherIdsAreCertainOrAWarning() throws IOException {
    assertThat(
            warnings(
                train(
                    write("t.csv", "who,a,b\n" + lines(200, row -> "p" + row + ",0," + row % 2)),
                    "")))
        .isEmpty();
    Path repeating =
        write("t.csv", "who,a,b\n" + lines(400, row -> "p" + row % 150 + ",0," + row % 2));
    assertWarned(train(repeating, ""), "150 different cells in 400 rows", "--id 1");
    assertThat(warnings(train(repeating, "--id 1"))).isEmpty();
    assertWarned(
        train(
            write(
                "t.csv",
                "kind,a,b\n" + lines(400, row -> (row < 200 ? "ill" : "well") + ",0," + row % 2)),
            ""),
        "one label",
        "--label 1");
    assertWarned(
        train(write("t.csv", "a,who\n" + lines(40, row -> row % 2 + ",p" + row)), CATEGORICAL),
        "all cells differ",
        "'who'");
  }

  @Test
  void aGapInASingleColumnIsARow() throws IOException {
    JsonNode facts = inspect(sample("one-column-gap.csv"), "");
    assertShape(facts, 4, 1);
    assertThat(facts.get("missing").asInt()).isOne();
    assertShape(inspect(write("t.csv", "a\n\"\"\n1\n\"\"\n"), ""), 3, 1);
    assertShape(inspect(write("t.csv", "\"\"\n1\n0\n"), ""), 3, 1);
    assertWarned(lcd("", "inspect", write("t.csv", "a\n1\n\n0\n1\n")), "1 row of empty cells");
  }

  @Test
  void sequencesOneALineAreSites() throws IOException {
    Outcome outcome = train(sample("one-a-line.aln"), "--alphabet protein");
    assertThat(warnings(outcome)).isEmpty();
    assertThat(outcome.err()).contains("12 rows");
    assertThat(preprocessing().columnNames()).hasSize(8);
    use("impute", "--like-training", "--data", sample("one-a-line.aln")).succeeded();
    assertThat(written()).isEqualTo(Files.readAllLines(sample("one-a-line.aln")));

    assertWarned(train(sample("one-a-line.aln"), ""), "8 cells of one character");
    assertThat(
            train(write("t.csv", "name,sequence\nx,MKV-\ny,MRVL\n"), "--alphabet protein")
                .succeeded()
                .err())
        .contains("2 rows, columns 2-5; ids: 1");
    train(write("t.txt", "MKVL\nMRVL\nMRV\nMKIL\n"), "--alphabet protein")
        .refused("line 3", "align");
    train(write("t.csv", "a,b,c\nMK,V,L\nMR,V,L\n"), "--alphabet protein --header")
        .refused("'MK' is not one of");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--binarize threshold"})
  void stringsOfBitsAreRows(String options) throws IOException {
    JsonNode facts = inspect(sample("bit-strings.txt"), "");
    assertShape(facts, 20, 12);
    assertThat(facts.get("sum").asInt()).isEqualTo(118);
    train(sample("bit-strings.txt"), options).succeeded();
    use("sample", "--like-training").succeeded();
    assertThat(written()).hasSize(100).allMatch(line -> line.matches("[01]{12}"));
  }

  @Test
  void otherStringsAreSplitOnlyIfTheyAreNoNumbers() throws IOException {
    assertShape(inspect(write("t.txt", "shot\n011\n100\n111\n"), ""), 3, 3);
    assertShape(inspect(write("t.txt", "ann 2210001210\nbob 0120012201\n"), ""), 2, 10);
    assertShape(inspect(write("t.txt", "10\n11\n10\n"), ""), 3, 1);
    assertShape(inspect(write("t.txt", "02139\n01002\n10001\n"), ""), 3, 1);
    assertShape(inspect(sample("bit-strings.txt"), "--format csv"), 20, 1);
  }

  @Test
  void aListOfRatingsNeedsAPivot() throws IOException {
    train(sample("ratings.tsv"), "").refused("user, item and rating", "pivot");
    train(sample("ratings.tsv"), "--binarize threshold").refused("pivot", "--columns 1,2,3,4");
    train(sample("ratings.tsv"), "--binarize threshold --columns 1,2,3,4").succeeded();
    String rows = lines(60, row -> row / 6 + "," + row % 7 + "," + (1 + row % 5));
    train(write("t.csv", "userId,movieId,rating\n" + rows), "--scale").refused("pivot");
    assertWarned(train(write("t.csv", rows), "--scale"), "pivot");
    assertThat(warnings(train(write("t.csv", "age,floor,score\n" + rows), "--scale")))
        .noneMatch(warning -> warning.contains("pivot"));
  }

  @Test
  void aCommentGivesTheFirstIndex() throws IOException {
    train(sample("zero-based.npy"), "").succeeded();
    use("score", "", "--data", sample("zero-based.npy")).succeeded();
    List<String> expected = Scratch.column(written(), "free_energy");
    assertThat(warnings(use("score", "", "--data", sample("zero-based.svm")))).isEmpty();
    assertThat(Scratch.column(written(), "free_energy")).isEqualTo(expected);

    Path bare =
        write("bare.svm", Files.readString(sample("zero-based.svm")).replaceAll("#.*\n", ""));
    assertWarned(use("score", "", "--data", bare), "begin at 1", "--first-index 0");
    assertThat(warnings(use("score", "--first-index 0", "--data", bare))).isEmpty();
    assertThat(Scratch.column(written(), "free_energy")).isEqualTo(expected);

    assertThat(train(bare, "").succeeded().err()).contains("begin at 1, as no 0 occurs");
    assertWarned(
        use("score", "", "--data", sample("zero-based.svm")), "its comment says otherwise");
  }
}
