package io.leancd.datasets.internal.format;

import io.leancd.datasets.spi.DataSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** For formats that are not read from start to end, and so cannot be read out of an archive. */
final class Unpacked {
  private Unpacked() {}

  /** Opens a temporary copy of the content, which {@code opener} has deleted on closing. */
  static <T> T open(DataSource source, Opening.Step<Path, T> opener) throws IOException {
    Path copy = Files.createTempFile("lcd", null);
    try {
      try (InputStream in = source.open();
          OutputStream out = Files.newOutputStream(copy)) {
        in.transferTo(out);
      }
      return opener.apply(copy);
    } catch (IOException e) {
      Files.deleteIfExists(copy);
      throw e;
    }
  }
}
