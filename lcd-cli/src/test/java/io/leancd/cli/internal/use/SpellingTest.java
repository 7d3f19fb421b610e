package io.leancd.cli.internal.use;

import static io.leancd.cli.internal.Outcome.lcd;
import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.cli.internal.Fixtures;
import io.leancd.cli.internal.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A category's spelling is its identity. */
class SpellingTest extends Commands {
  private static final String CATEGORICAL = "--visible categorical";

  @Test
  void codesStayApartAndAreWrittenAsTheFileHasThem() throws IOException {
    assertWarned(train(sample("codes.csv"), CATEGORICAL), "'250' and '250.0' are different states");
    use("sample", "--count 300").succeeded();
    for (String column : List.of("zip", "icd", "code")) {
      assertThat(Set.copyOf(Scratch.column(written(), column)))
          .isEqualTo(Set.copyOf(Scratch.column(Files.readAllLines(sample("codes.csv")), column)));
    }
    assertThat(warnings(use("score", "", "--data", sample("codes.csv")))).isEmpty();
    lcd("", "sample", run(), "--out", folder.resolve("out.npy")).refused("cannot tell", ".csv");
  }

  @Test
  void aNumberInAnotherSpellingIsMergedWithAWarningIfOnlyOneStateFits() throws IOException {
    train(
            write("t.csv", "n,icd,long\n4,250.0,999000011000000103\n5,250.00,999000011000000104\n"),
            CATEGORICAL)
        .succeeded();
    Path later =
        write(
            "later.csv", "n,icd,long\n4.0,250.0,999000011000000103\n4,250.0,999000011000000103\n");
    assertWarned(use("score", "", "--data", later), "'4.0' as '4'");
    assertThat(written().get(1)).isEqualTo(written().get(2));

    assertWarned(
        use("score", "", "--data", write("later.csv", "n,icd,long\n4,250,999000011000000103\n")),
        "never saw '250'");
    assertWarned(
        use("score", "", "--data", write("later.csv", "n,icd,long\n4,250.0,999000011000000105\n")),
        "never saw '999000011000000105'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a,b\\n1e3,x\\n1000,y\\n+1000,x | | +1000 1000 1e3",
        "a;b\\n1,5;x\\n1,50;y\\n10;x | | 1,5 1,50 10",
        "f,s1,s2,s3\\na,007,7,07\\nb,1,1,2 | --samples columns | 007 07 7",
        "a,b\\n01,02\\n02,02 | --alphabet 01,02 | 01 02"
      })
  void soInOtherLayouts(String text, String options, String states) throws IOException {
    train(write("t.csv", text.replace("\\n", "\n")), CATEGORICAL + " " + Text.of(options))
        .succeeded();
    assertThat(String.join(" ", preprocessing().alphabets().get(0))).isEqualTo(states);
  }

  @Test
  void anArrayOfCodesTooLongForADoubleIsRefused() {
    train(sample("long-codes.npy"), CATEGORICAL).refused("too long a code", "CSV");
  }

  @Test
  void aModelOfTheFirstReleaseStillTakesItsOwnFile() throws IOException {
    Fixtures.copyResources("stopped-0.1.0", folder);
    lcd("--resume", "train", "--out", folder.resolve("codes")).succeeded();
    assertWarned(
        lcd(
            "",
            "score",
            folder.resolve("codes"),
            "--data",
            folder.resolve("codes.csv"),
            "--out",
            folder.resolve("out.csv")),
        "'02139' as '2139'");
  }
}
