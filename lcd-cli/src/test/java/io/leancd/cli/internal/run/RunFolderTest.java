package io.leancd.cli.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.Monitor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunFolderTest {
  @Test
  void aFileSystemWithoutLocksIsAWarning(@TempDir Path folder) {
    List<String> warnings = new ArrayList<>();
    Monitor monitor =
        new Monitor() {
          @Override
          public void warning(String message) {
            warnings.add(message);
          }
        };
    new RunFolder(folder)
        .lock(
            monitor,
            channel -> {
              throw new IOException("No locks available");
            })
        .close();
    assertThat(warnings).singleElement().asString().contains("has no locks", "only one");
  }
}
