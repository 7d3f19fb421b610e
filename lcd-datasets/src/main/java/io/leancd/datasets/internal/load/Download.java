package io.leancd.datasets.internal.load;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import io.leancd.api.AtomicFiles;
import io.leancd.api.LcdException;
import io.leancd.api.Monitor;
import io.leancd.datasets.spi.DataSource;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLConnection;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CancellationException;

/** Fetches a file, which takes its name only once its checksum is right. */
public final class Download {

  /** Several times the largest file in the catalog. */
  private static final long MOST_BYTES = 1 << 26;

  private Download() {}

  /** Gives up on a server that is silent for as long as {@code patience}. */
  public static void fetch(
      String address, String sha256, Path file, Duration patience, Monitor monitor) {
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
      Path partial = file.resolveSibling("." + UUID.randomUUID() + ".partial");
      try {
        URLConnection connection = URI.create(address).toURL().openConnection();
        connection.setConnectTimeout((int) patience.toMillis());
        connection.setReadTimeout((int) patience.toMillis());
        copy(connection, partial, "Fetching " + file.getFileName(), monitor);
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
              .formatted(address, reason(e), file),
          e);
    }
  }

  /** These two have only the address for a message. */
  private static String reason(Exception failure) {
    if (failure instanceof UnknownHostException) {
      return "its host is unknown, or there is no network";
    }
    return failure instanceof FileNotFoundException
        ? "it is not there"
        : String.valueOf(failure.getMessage());
  }

  private static void copy(URLConnection connection, Path file, String task, Monitor monitor)
      throws IOException {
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
