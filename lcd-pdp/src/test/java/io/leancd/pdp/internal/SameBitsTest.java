package io.leancd.pdp.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.leancd.api.EpochReport;
import io.leancd.api.Monitor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Data, settings and seed decide a model; the sampler, threads, vector width and JDK do not. */
class SameBitsTest {
  private static final List<String> EXPECTED = SeededRuns.hashes("plain", 1);

  @ParameterizedTest
  @CsvSource({"pdp,1", "pdp,2", "pdp,3", "plain,2", "plain,3"})
  void samplerAndThreads(String sampler, int threads) {
    assertThat(SeededRuns.hashes(sampler, threads)).isEqualTo(EXPECTED).doesNotHaveDuplicates();
  }

  @Test
  void theWideRunsReallyUseThreeThreads() {
    Set<String> names = new HashSet<>();
    SeededRuns.wide(0, new Random(1))
        .set("threads", 3)
        .monitor(
            new Monitor() {
              @Override
              public void epoch(EpochReport report) {
                Thread.getAllStackTraces().keySet().forEach(thread -> names.add(thread.getName()));
              }
            })
        .run();
    assertThat(names).contains("lcd-worker-1", "lcd-worker-2");
  }

  @Test
  void withoutTheVectorModule() throws Exception {
    assertSameIn(System.getProperty("java.home"), "scalar");
  }

  @Test
  void withNarrowVectors() throws Exception {
    assertSameIn(
        System.getProperty("java.home"),
        "vector-128",
        "--add-modules=jdk.incubator.vector",
        "-Dlcd.vector=128");
  }

  @Test
  void onAnotherJdk() throws Exception {
    String home = System.getenv("LCD_OTHER_JDK");
    assumeTrue(home != null && !home.isBlank(), "LCD_OTHER_JDK is not set");
    assertSameIn(home, "vector-", "--add-modules=jdk.incubator.vector", "-Dlcd.vector=256");
  }

  private static void assertSameIn(String javaHome, String backend, String... options)
      throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(javaHome, "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path")));
    command.addAll(List.of(options));
    command.addAll(List.of(SeededRuns.class.getName(), "plain", "pdp"));
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    List<String> lines = process.inputReader().lines().toList();
    assertThat(process.waitFor()).isZero();
    assertThat(lines.get(0)).startsWith(backend);
    assertThat(lines.subList(1, lines.size()))
        .isEqualTo(Stream.concat(EXPECTED.stream(), EXPECTED.stream()).toList());
  }
}
