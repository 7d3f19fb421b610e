package io.leancd.cli.internal.train;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.EpochReport;
import io.leancd.cli.internal.Fixtures;
import io.leancd.cli.internal.Outcome;
import io.leancd.cli.internal.run.RunFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs that release 0.1.0 left in the middle of an epoch go on to their end. */
class StoppedRunsTest {
  private static final Path KEPT = Fixtures.RESOURCES.resolve("stopped-0.1.0");

  @TempDir Path folder;

  static Stream<Arguments> runs() throws IOException {
    return Files.readAllLines(KEPT.resolve("unbroken.csv")).stream()
        .map(line -> Arguments.of((Object[]) line.split(",")));
  }

  @BeforeEach
  void copyTheRuns() throws IOException {
    Fixtures.copyResources("stopped-0.1.0", folder);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("runs")
  void resumesAndIsReported(String name, String unbrokenBits) {
    RunFolder run = new RunFolder(folder.resolve(name));
    List<EpochReport> before = run.metrics().read();

    // Stopped once more, so that this release must also take up what it wrote of the old run.
    Outcome.stoppedOnPrinting("Resuming", "train", "--out", run.path(), "--resume")
        .failed(1, "Stopped");
    Outcome.lcd("train", "--out", run.path(), "--resume").succeeded();

    List<EpochReport> after = run.metrics().read();
    assertThat(after).hasSize(name.startsWith("dbm") ? 9 : name.startsWith("dbn") ? 6 : 3);
    assertThat(after.subList(0, before.size())).hasToString(before.toString());
    // That release misweighed rows, so only the other runs must end where it would have.
    assertThat(Fixtures.bits(run.path()).equals(unbrokenBits)).isEqualTo(!name.equals("weighted"));
    assertThat(Outcome.lcd("report", run.path(), "--count", 10).succeeded().err())
        .doesNotContain("no samples");
  }
}
