package io.leancd.cli.internal.use;

import static io.leancd.cli.internal.use.Scratch.column;
import static io.leancd.cli.internal.use.Scratch.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.leancd.cli.internal.Outcome;
import io.leancd.core.ModelFiles;
import io.leancd.core.testing.Fixtures;
import io.leancd.datasets.Preprocessing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that use a model, on aligned sequences. */
class SequencesTest {
  private Scratch files;
  private Path family;
  private Path model;

  @BeforeEach
  void train(@TempDir Path folder) throws IOException {
    files = new Scratch(folder);
    family =
        files.write(
            "family.fasta",
            ">wild type",
            "ACGU",
            ">near",
            "ACGA",
            ">far",
            "UG-A",
            ">twin",
            "ACGU",
            ">twin",
            "ACGC");
    model = files.train(family, Map.of("data.alphabet", "rna"));
  }

  private static List<String> sequences(List<String> fasta) {
    return fasta.stream().filter(line -> !line.startsWith(">")).toList();
  }

  @Test
  void aScanAgreesWithScoringEachMutant() throws IOException {
    List<String> scan =
        files.lines(
            "scan.csv", "score", model, "--data", family, "--reference", "wild", "--mutants");
    assertThat(column(scan, "mutant"))
        .hasSize(4 * 4)
        .doesNotHaveDuplicates()
        .contains("U4A", "G3-")
        .doesNotContain("U4U");

    Path wild = files.write("wild.fasta", ">any", "ACGU");
    List<String> scores =
        files.lines("s.csv", "score", model, "--data", family, "--reference", wild);
    double[] energies = numbers(scores, "free_energy");
    assertThat(scores.get(2)).startsWith("near,");
    assertThat(numbers(scores, "log_odds")[1])
        .isCloseTo(energies[0] - energies[1], within(1e-5))
        .isEqualTo(numbers(scan, "log_odds")[column(scan, "mutant").indexOf("U4A")]);
  }

  @Test
  void aReferenceMustBeOneSequence() throws IOException {
    files
        .run("s.csv", "score", model, "--data", family, "--reference", "naer")
        .refused("'naer'", "near");
    files.run("s.csv", "score", model, "--data", family, "--reference", "twin").refused("2 rows");
    files.run("s.csv", "score", model, "--data", family, "--reference", family).refused("5 rows");
    files.run("s.csv", "score", model, "--data", family, "--mutants").refused("--reference");
    Path wild = files.write("wild.csv", ">any", "ACGU");
    files
        .run("wild.csv", "score", model, "--data", family, "--reference", wild)
        .refused("would overwrite");
  }

  @Test
  void heldSitesKeepTheirLetters() throws IOException {
    Object[] sample = {
      "sample",
      model,
      "--count",
      50,
      "--steps",
      5,
      "--data",
      files.write("far.fasta", ">far", "UG-A"),
      "--hold",
      "1,3-4"
    };
    assertThat(sequences(files.lines("new.fasta", sample)))
        .hasSize(50)
        .allMatch(sequence -> sequence.matches("U.-A"))
        .contains("UC-A");
    assertThat(files.lines("s.csv", "score", model, "--data", files.path("new.fasta"))).hasSize(51);
    sample[sample.length - 1] = "3-5";
    files.run("new.fasta", sample).refused("'3-5'", "1 to 4");
  }

  @Test
  void theRecipeLearnsTheWwDomainInAFifthOfItsEpochs() throws IOException {
    Path alignment = Fixtures.realData("protein/WW_domain_MSA.fasta");
    List<String> distinct = sequences(Files.readAllLines(alignment)).stream().distinct().toList();
    Path heldOut =
        files.write(
            "held-out.fasta",
            IntStream.rangeClosed(1, distinct.size() / 5)
                .mapToObj(n -> ">" + n + "\n" + distinct.get(5 * n - 1))
                .toArray(String[]::new));
    files
        .run(
            "ww",
            "train",
            "../examples/protein.yaml",
            "--data",
            alignment,
            "--epochs",
            20,
            "--set",
            "report.samples=0")
        .succeeded();
    JsonNode found = Outcome.lcd("evaluate", files.path("ww"), "--data", heldOut, "--json").json();
    assertThat(found.get("method").asText()).isEqualTo("exact");
    assertThat(found.get("log_likelihood").asDouble()).isGreaterThan(-43.5);
  }

  @Test
  void imputeFillsUnknownLetters() throws IOException {
    Path partial = files.write("partial.fasta", ">one", "A?GU");
    assertThat(files.lines("full.fasta", "impute", model, "--data", partial))
        .containsExactly(">one", "ACGU");
    List<String> table = files.lines("p.csv", "impute", model, "--data", partial, "--states");
    List<String> names = Preprocessing.of(ModelFiles.load(model)).unitNames();
    assertThat(numbers(table, names.get(0))).containsExactly(1);
    assertThat(names.subList(5, 10).stream().mapToDouble(name -> numbers(table, name)[0]).toArray())
        .satisfies(site -> assertThat(Arrays.stream(site).sum()).isCloseTo(1, within(1e-5)))
        .doesNotContain(0, 1);
  }
}
