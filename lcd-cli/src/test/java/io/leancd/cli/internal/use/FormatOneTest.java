package io.leancd.cli.internal.use;

import static io.leancd.cli.internal.Fixtures.bits;
import static io.leancd.cli.internal.Outcome.lcd;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.base.Splitter;
import io.leancd.api.EpochReport;
import io.leancd.cli.internal.Fixtures;
import io.leancd.cli.internal.run.RunFolder;
import io.leancd.core.internal.io.Checkpoint;
import io.leancd.core.internal.io.Safetensors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Models and checkpoints that the first release wrote must go on working. */
class FormatOneTest {
  private static final Path KEPT = Fixtures.RESOURCES.resolve("format-1");

  @TempDir Path folder;

  @BeforeEach
  void copyTheRuns() throws IOException {
    Fixtures.copyResources("format-1", folder);
  }

  @ParameterizedTest
  @CsvSource({
    "binary,table.csv",
    "gaussian,table.csv",
    "categorical,family.fasta",
    "dbn,table.csv",
    "dbm,table.csv"
  })
  void aModelPreparesItsDataAndGivesTheFiguresOfNumPy(String name, String file) throws IOException {
    Scratch scratch = new Scratch(folder);
    Path run = scratch.path(name);
    Path data = scratch.path(file);
    List<String> features = scratch.lines("features.csv", "transform", run, "--data", data);
    List<String> scores = scratch.lines("scores.csv", "score", run, "--data", data);
    List<String> expected = Files.readAllLines(run.resolve("expected.csv"));
    for (String column : Splitter.on(',').split(expected.get(0))) {
      assertThat(Scratch.numbers(column.equals("free_energy") ? scores : features, column))
          .as(column)
          .containsExactly(Scratch.numbers(expected, column), within(1e-3));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "binary,epochs",
    "gaussian,epochs",
    "categorical,epochs",
    "dbn,layers.1.epochs",
    "dbm,joint.epochs"
  })
  void aCheckpointIsRestoredWholeAndTrainsOn(String name, String epochsKey) throws IOException {
    RunFolder kept = new RunFolder(KEPT.resolve(name));
    RunFolder run = new RunFolder(folder.resolve(name));
    List<EpochReport> history = Checkpoint.read(kept.checkpoint(), 6).history();
    Files.delete(run.model());

    // With no epochs left, a resume writes back just what it has restored.
    lcd("train", "--out", run.path(), "--resume").succeeded();
    assertThat(bits(run.path())).isEqualTo(bits(kept.path()));
    assertThat(Safetensors.read(run.checkpoint()).tensors())
        .containsAllEntriesOf(Safetensors.read(kept.checkpoint()).tensors());

    lcd("train", "--out", run.path(), "--resume", "--set", epochsKey + "=4").succeeded();
    assertThat(bits(run.path())).isNotEqualTo(bits(kept.path()));
    assertThat(run.metrics().read())
        .hasSize(history.size() + 1)
        .extracting(EpochReport::values)
        .containsAll(history.stream().map(EpochReport::values).toList());
  }
}
