package io.leancd.cli.internal.use;

import static io.leancd.cli.internal.Outcome.lcd;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leancd.api.BadInputException;
import io.leancd.cli.internal.Fixtures;
import io.leancd.cli.internal.Outcome;
import io.leancd.core.Training;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A message names the real cause, and following its remedy works. */
class RemediesTest extends Commands {
  private static final String TABLE =
      "colour,size\n" + "red,big\nblue,small\nred,small\n".repeat(10);

  @Test
  void aColumnOfGapsInTrainingIsDropped() throws IOException {
    Path gaps = write("t.csv", "a,b\n1,?\n0,?\n");
    train(gaps, "").refused("is missing", "--drop");
    train(gaps, "--drop b").succeeded();
  }

  @Test
  void aTableOfMixedColumnsIsTrainedAsOne() throws IOException {
    Path mixed = write("t.csv", "size,colour\n12.5,red\n7,blue\n9,red\n");
    train(mixed, "").refused("'colour'", "--visible table");
    train(mixed, "--visible table").succeeded();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a,b\nx,1\nx,0\ny,1\n", "a,b\n0,1\n1,1\nx,0\n"})
  void textUnderAModelOfNumbersIsNotToBeSetAside(String text) throws IOException {
    train(write("t.csv", "a,b\n0,1\n1,0\n"), "").succeeded();
    Outcome outcome = use("score", "", "--data", write("later.csv", text));
    outcome.refused("number");
    assertThat(outcome.err()).doesNotContain("--drop", "--label", "--visible");
  }

  @Test
  void anArffFileIsReadBelowItsHeader() throws IOException {
    train(sample("table.arff"), "").refused("@data", "--skip");
    int skip = Files.readAllLines(sample("table.arff")).indexOf("@data") + 1;
    train(sample("table.arff"), "--visible categorical --skip " + skip).succeeded();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-k 3000000000 | at most 2147483647 | -k 2",
        "--seed 1e30 | at most 9223372036854775807 | --seed 9223372036854775807",
        "--rate 1e999 | at most 1.797 | --rate 0.1",
        "--set lr=0.1 | did you mean 'rate' | --set rate=0.1",
        "--set n_components=4 | did you mean 'hidden' | --hidden 4",
        "--lr 0.1 | did you mean '--rate' | --rate 0.1",
        "--optimizer adam | '--set optimizer=VALUE' | --set optimizer=adam",
        "--count 5 | --set report.samples=VALUE | --set report.samples=5",
        "--thin 5 | belongs to lcd sample | -k 1"
      })
  void aBadOptionGetsItsRealLimitOrKey(String bad, String advice, String good) throws IOException {
    Path data = Fixtures.twoPatterns(folder);
    train(data, bad).refused(advice);
    train(data, good).succeeded();
  }

  @Test
  void theReferenceNamesTheCommandsOfAFlagThatTrainLacks() {
    assertThat(lcd("plugins --settings --markdown").out())
        .contains("| `report.samples` † | `report --count` |");
  }

  @Test
  void aNullSettingIsNamed() {
    assertThatThrownBy(() -> Training.on(new float[][] {{1}}).set("rate", null))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("'rate' lacks a value");
  }

  @Test
  void aNameThatTheLocaleCouldNotDecodeNamesTheLocale() {
    lcd("", "inspect", "donn\uFFFD\uFFFDes.csv").refused("locale", "LC_ALL");
  }
}
