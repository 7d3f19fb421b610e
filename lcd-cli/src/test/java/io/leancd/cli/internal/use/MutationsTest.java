package io.leancd.cli.internal.use;

import static io.leancd.cli.internal.use.Scratch.column;
import static io.leancd.cli.internal.use.Scratch.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.cli.internal.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Mutants in a reference's own residue numbers. */
class MutationsTest extends Commands {
  private static final Path ALIGNMENT = sample("numbering.a2m");

  private Outcome score(String table, Object... models) throws IOException {
    return use(
        "score",
        "--reference TARGET",
        Stream.concat(
                Arrays.stream(models),
                Stream.of("--data", ALIGNMENT, "--mutations", write("scan.csv", table)))
            .toArray());
  }

  @Test
  void aScanCountsInsertionsAndNoGaps() throws IOException {
    train(ALIGNMENT, "").succeeded();
    use("score", "--reference TARGET --mutants", "--data", ALIGNMENT).succeeded();
    List<String> scan = written();
    assertThat(column(scan, "mutation").stream().filter(name -> name.endsWith("W")))
        .startsWith("A103W", "C104W", "D105W", "E106W", "F109W");
    double expected = numbers(scan, "log_odds")[column(scan, "mutant").indexOf("F6W")];
    score("mutant\nF109W\np.Phe109Trp\nWT\n").succeeded();
    assertThat(numbers(written(), "log_odds"))
        .containsExactly(new double[] {expected, expected, 0}, within(1e-5));
  }

  @Test
  void aTableKeepsItsColumnsAndTheFirstSequenceIsTheReference() throws IOException {
    train(sample("scan.fa"), "").succeeded();
    use("score", "", "--data", write("rows.fa", ">a\nACDEFGHI\n>b\nGCDEFGHI\n>c\nAWDKFGHI\n"))
        .succeeded();
    double[] energies = numbers(written(), "free_energy");
    use("score", "", "--data", sample("scan.fa"), "--mutations", sample("scan.csv")).succeeded();
    assertThat(column(written(), "fitness")).containsExactly("0.1", "-1.2");
    assertThat(numbers(written(), "log_odds"))
        .containsExactly(
            new double[] {energies[0] - energies[1], energies[0] - energies[2]}, within(1e-5));
  }

  @Test
  void aSiteOutsideTheModelHasNoScore() throws IOException {
    train(ALIGNMENT, "").succeeded();
    assertWarned(score("mutant\nM101A\nG107A:A103W\nA500W\nA103W\n"), "M101A");
    assertThat(column(written(), "log_odds")).startsWith("", "", "").last().asString().isNotEmpty();
  }

  @Test
  void aWrongLetterIsRefusedByNameAndAShiftIsSeen() throws IOException {
    train(ALIGNMENT, "").succeeded();
    score("mutant\nA103W\nW104A\n").refused("line 3", "'W104A'", "has C there");
    score("mutant\nA104W\nC105W\nD106W\nE107W\n").refused("/102-113");
    score("mutant\nA103W:A103C\n").refused("twice");
  }

  @Test
  void aReferenceInAFileNeedsNoOtherDataButMustBeAligned() throws IOException {
    train(ALIGNMENT, "").succeeded();
    score("F109W\n").succeeded();
    List<String> expected = written();
    Path table = folder.resolve("scan.csv");
    use(
            "score",
            "",
            "--mutations",
            table,
            "--reference",
            write("wt.a2m", ">wt/101-112\nmkACDEgs-FGHI\n"))
        .succeeded();
    assertThat(written()).isEqualTo(expected);
    use(
            "score",
            "",
            "--mutations",
            table,
            "--data",
            ALIGNMENT,
            "--reference",
            write("wt.fa", ">wt\nMKACDEGSFGHI\n"))
        .refused("must be aligned");
  }

  @Test
  void severalModelsAreAveraged() throws IOException {
    train(ALIGNMENT, "--seed 2 --epochs 50").succeeded();
    Path other = run();
    score("A103W\n").succeeded();
    double first = numbers(written(), "log_odds")[0];
    train(ALIGNMENT, "").succeeded();
    score("A103W\n").succeeded();
    double second = numbers(written(), "log_odds")[0];
    assertThat(score("A103W\n", other).succeeded().err().lines()).doesNotHaveDuplicates();
    assertThat(numbers(written(), "log_odds")[0])
        .isNotEqualTo(second)
        .isCloseTo((first + second) / 2, within(1e-9));
  }
}
