package io.leancd.datasets.internal.load;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import io.leancd.api.AtomicFiles;
import io.leancd.api.LcdException;
import io.leancd.api.Monitor;
import io.leancd.datasets.spi.DataSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.CancellationException;

/** Fetches a file, which takes its name only once its checksum is right. */
public final class Download {
  private static final int TIMEOUT_MILLIS = 30_000;

  /** Several times the largest file in the catalog. */
  private static final long MOST_BYTES = 1 << 26;

  private Download() {}

  public static void fetch(String address, String sha256, Path file, Monitor monitor) {
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
      Path partial = file.resolveSibling("." + UUID.randomUUID() + ".partial");
      try {
        copy(address, partial, "Fetching " + file.getFileName(), monitor);
        if (!hash(partial).equals(sha256)) {
          throw new IOException("its checksum is wrong");
        }
        AtomicFiles.write(file, out -> Files.copy(partial, out));
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new LcdException(
          "Cannot fetch %s (%s); try again, set LCD_MIRROR, or save the file as %s."
              .formatted(address, e.getMessage(), file),
          e);
    }
  }

  private static void copy(String address, Path file, String task, Monitor monitor)
      throws IOException {
    URLConnection connection = URI.create(address).toURL().openConnection();
    connection.setConnectTimeout(TIMEOUT_MILLIS);
    connection.setReadTimeout(TIMEOUT_MILLIS);
    try (InputStream in = connection.getInputStream();
        OutputStream out = Files.newOutputStream(file)) {
      byte[] buffer = new byte[1 << 16];
      long done = 0;
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        done += count;
        if (monitor.isCancelled()) {
          throw new CancellationException();
        }
        if (done > MOST_BYTES) {
          throw new IOException("it is far too long");
        }
        out.write(buffer, 0, count);
        monitor.progress(task, done, connection.getContentLengthLong());
      }
    }
  }

  /** The SHA-256 of the unpacked content, since mirrors compress differently. */
  public static String hash(Path file) throws IOException {
    try (HashingInputStream in =
        new HashingInputStream(Hashing.sha256(), DataSource.of(file).open())) {
      in.transferTo(OutputStream.nullOutputStream());
      return in.hash().toString();
    }
  }
}
