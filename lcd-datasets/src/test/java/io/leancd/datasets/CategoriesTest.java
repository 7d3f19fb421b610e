package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.leancd.api.Model;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Aligned sequences, and tables of words. */
class CategoriesTest extends Fixture {
  private Path fasta(String text) {
    return file("a.fasta", text);
  }

  static Stream<Arguments> alignments() {
    return Stream.of(
        arguments("plain", ">a\nMK-W\n>b\nMRLW\n"),
        arguments("wrapped", ">a\nMK\n-W\n\n>b\nM R L\nW"),
        arguments("from Windows", "\uFEFF>a\r\nMK-W\r\n>b\r\nMRLW\r\n"),
        arguments("comments and stops", "; family\n>>a\nMK-W*\n> b\nMRLW*\n"),
        arguments("dots as gaps", ">a\nMK.W\n>b\nMRLW\n"),
        arguments("A2M", ">a\nMK..-W\n>b\nMRgsLW\n"),
        arguments("A3M", ">a\nMK-W\n>b\nMRgsLW\n"),
        arguments("insertions and dots as gaps", ">a\nMK.W\n>b\nMRgsLW\n"),
        arguments("lower case", ">a\nmk.w\n>b\nmrlw\n"),
        arguments("one in lower case", ">a\nMK-W\n>b\nmrlw\n"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("alignments")
  void formsOfAnAlignmentAgree(String form, String text) {
    Data data = load(fasta(text));
    assertThat(spelled(data, "")).containsExactly("MK-W", "MRLW");
    assertThat(ids(data)).containsExactly("a", "b");
    assertThat(data.categories()).containsExactly(21, 21, 21, 21);
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "ACGT,,ACGT-",
    "ACGU,,ACGU-",
    "MKLW,,ACDEFGHIKLMNPQRSTVWY-",
    "ACGT,protein,ACDEFGHIKLMNPQRSTVWY-",
    "ACGT,RNA,ACGU-",
    "HPPH,hp,HP"
  })
  void everySiteHasTheWholeAlphabet(String letters, String given, String alphabet) {
    Path file = fasta(">a\n" + letters);
    Data data = given == null ? load(file) : load(file, "alphabet=" + given);
    assertThat(data.preprocessing().alphabets())
        .hasSize(4)
        .containsOnly(List.of(alphabet.split("")));
    assertThat(warnings).isEmpty();
  }

  @Test
  void statesAreOneHotInTheAlphabetsOrder() {
    Data data = load(fasta(">a\nG-\n>b\nAU\n"));
    assertThat(cells(data)).isDeepEqualTo(rows("0 0 1 0 0  0 0 0 0 1; 1 0 0 0 0  0 0 0 1 0"));
    assertThat(data.preprocessing().unitNames()).startsWith("v1=A", "v1=C").endsWith("v2=-");
  }

  @Test
  void anUnknownLetterIsAGapOrElseRefused() {
    assertThat(spelled(load(fasta(">a\nMXWB\n")), "")).containsExactly("M-W-");
    assertThat(warnings).singleElement().asString().contains("B, X", "gaps");
    assertRefused(() -> load(fasta(">a\nHP\n>b\nHX\n"), "alphabet=HP"), "line 3", "'X'", "H, P");
  }

  @Test
  void theFirstRaggedSequenceIsNamed() {
    assertRefused(
        () -> load(fasta(">a\nMKLW\n>b\nMKW\n>c\nMKLW\n>d\nM\n")),
        "line 3",
        "'b' has 3 sites",
        "4");
    assertRefused(() -> load(fasta(">a\nMKW\n>b\nMKLW\n>c\nMKLW\n")), "line 1", "'a' has 3 sites");
    assertRefused(() -> load(fasta(">a\nMKLW\n>b\n")), "'b' has 0 sites");
  }

  @Test
  void otherFaultsAreNamed() {
    assertRefused(() -> load(fasta(">a\nMK,W\n")), "line 2, column 3", "','");
    assertRefused(() -> load(fasta(">a\n")), "no sequences");
    assertRefused(() -> load(fasta(">a\nMKLW\n"), "alphabet=AA"), "different states");
    assertRefused(() -> load(fasta(">a\nMKLW\n"), "visible=binary"), "`visible=categorical`");
  }

  @Test
  void theModelSettlesWhatDotsMeanInALaterFile() {
    Model model = trainedOn(fasta(">a\nMK..-W\n>b\nMRgsLW\n"));
    assertThat(spelled(later(model, fasta(">a\nYK..-W\n")), "")).containsExactly("YK-W");
    assertThat(spelled(later(model, fasta(">a\nY..W\n")), "")).containsExactly("Y--W");
    assertRefused(() -> later(model, fasta(">a\nYKW\n")), "3 columns", "takes 4");
  }

  @Test
  void eachColumnOfATableHasItsOwnStates() {
    Data data = load(csv("colour,n\nred,10\nblue,2\nred,2.0\ngreen,-1\n"), "visible=categorical");
    assertThat(data.preprocessing().alphabets())
        .containsExactly(List.of("blue", "green", "red"), List.of("-1", "2", "2.0", "10"));
    assertThat(spelled(data, ",")).containsExactly("red,10", "blue,2", "red,2.0", "green,-1");
  }

  @Test
  void accentsAreOneSpellingAndLookalikesArePointedOut() {
    assertThat(
            load(csv("a,b\ncaf\u00e9,Aa\ncafe\u0301,AA\n"), "visible=categorical", "header")
                .categories())
        .containsExactly(1, 2);
    assertThat(warnings).isEmpty();
    load(csv("a,size\nx,small\nx,Small.\n"), "visible=categorical", "header");
    assertThat(warnings).singleElement().asString().contains("2 ('size')", "'Small.' and 'small'");
  }

  @Test
  void laterTablesAreCheckedAgainstTheStates() {
    Model model = trainedOn(csv("red,big\nblue,small\nred,small\n"), "visible=categorical");
    assertThat(spelled(later(model, csv("red,big\npink,big\n")), " "))
        .containsExactly("red big", "? big");
    assertThat(warnings).anyMatch(warning -> warning.contains("never saw 'pink' in column 1"));
    Path twoRows = csv("red,big\nblue,small\n");
    assertRefused(() -> later(model, twoRows), "`data.header=false`");
    assertThat(spelled(later(model, twoRows, "header=false"), " "))
        .containsExactly("red big", "blue small");
  }

  @Test
  void measurementsAndEmptyColumnsAreNotCategories() {
    assertRefused(
        () ->
            load(
                csv(
                    IntStream.range(0, 1001)
                        .mapToObj(i -> i + ".5\n")
                        .collect(Collectors.joining())),
                "visible=categorical"),
        "1001 different cells");
    assertRefused(
        () -> load(csv("a,b\n?,x\n?,y\n"), "visible=categorical"), "column 1 ('a')", "`data.drop`");
  }
}
