package io.leancd.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A script that was written for a release must go on working. */
class ReleasedSurfaceTest {
  /** At a release, that file joins the resources. The files there are never edited. */
  private static final Path CURRENT = Path.of("target/surface.txt");

  @Test
  void everyReleasedCommandFlagKeyAndFieldIsStillThere(@TempDir Path folder) throws IOException {
    SortedSet<String> current = Surface.of(folder);
    Files.write(CURRENT, current);
    try (Stream<Path> releases = Files.list(Fixtures.RESOURCES.resolve("surfaces"))) {
      assertThat(releases.toList())
          .isNotEmpty()
          .allSatisfy(
              release ->
                  assertThat(Files.readAllLines(release))
                      .isNotEmpty()
                      .filteredOn(fact -> !current.contains(fact))
                      .as("gone since " + release.getFileName())
                      .isEmpty());
    }
  }
}
