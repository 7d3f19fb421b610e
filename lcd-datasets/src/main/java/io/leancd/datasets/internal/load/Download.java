package io.leancd.datasets.internal.load;

import com.google.common.base.Throwables;
import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import io.leancd.api.AtomicFiles;
import io.leancd.api.LcdException;
import io.leancd.api.Monitor;
import io.leancd.datasets.spi.DataSource;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Fetches a file, which takes its name only once its checksum is right. */
public record Download(Proxies proxies, Duration patience, Monitor monitor) {
  /** Several times the largest file in the catalog. */
  private static final long MOST_BYTES = 1 << 26;

  private static final int MOST_MOVES = 10;
  private static final long MILLIS_BETWEEN_LOOKS = 100;

  /** Gives up on a server that is silent for as long as {@code patience}. */
  public void fetch(String address, String sha256, Path file) {
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
      byte[] content = content(URI.create(address), "Fetching " + file.getFileName());
      if (!hasHash(content, sha256)) {
        throw new IOException(
            new String(content, 0, Math.min(content.length, 200), StandardCharsets.ISO_8859_1)
                    .matches("(?is)\\s*<(!doctype|html).*")
                ? "the server sent a web page in place of the file"
                : "its checksum is wrong: the %d bytes that came are cut short, or another file"
                    .formatted(content.length));
      }
      AtomicFiles.write(file, out -> out.write(content));
    } catch (IOException | IllegalArgumentException e) {
      throw new LcdException(
          "Cannot fetch %s (%s); try again, set LCD_MIRROR, or save the file as %s."
              .formatted(address, reason(e), file),
          e);
    }
  }

  private byte[] content(URI address, String task) throws IOException {
    if (!String.valueOf(address.getScheme()).matches("(?i)https?")) {
      try (InputStream in = address.toURL().openStream()) {
        return in.readNBytes((int) MOST_BYTES);
      }
    }
    // The client could follow moves itself, but would keep the first address's proxy.
    HttpClient client =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).proxy(proxies).build();
    URI next = address;
    for (int moves = 0; moves < MOST_MOVES; moves++) {
      ByteArrayOutputStream body = new ByteArrayOutputStream();
      HttpResponse<Void> reply = get(client, next, body, task);
      Optional<String> moved =
          reply.headers().firstValue("Location").filter(to -> reply.statusCode() / 100 == 3);
      if (reply.statusCode() == 200) {
        return body.toByteArray();
      }
      next = next.resolve(moved.orElseThrow(() -> new IOException(meaning(reply.statusCode()))));
    }
    throw new IOException("the server's moves lead in a circle");
  }

  private HttpResponse<Void> get(
      HttpClient client, URI address, ByteArrayOutputStream body, String task) throws IOException {
    HttpRequest.Builder request = HttpRequest.newBuilder(address);
    proxies.credentials(address).ifPresent(value -> request.header("Proxy-Authorization", value));
    AtomicLong length = new AtomicLong(-1);
    Future<HttpResponse<Void>> reply =
        client.sendAsync(
            request.build(),
            head -> {
              length.set(head.headers().firstValueAsLong("Content-Length").orElse(-1));
              return HttpResponse.BodySubscribers.ofByteArrayConsumer(
                  chunk -> chunk.ifPresent(body::writeBytes));
            });
    try {
      return await(reply, body, length, task);
    } catch (ExecutionException e) {
      throw new IOException(
          length.get() >= 0 || body.size() > 0
              ? "the reply was cut short after %d bytes".formatted(body.size())
              : reason(e.getCause()) + proxies.inWords(address),
          e);
    } finally {
      reply.cancel(true);
    }
  }

  private <T> T await(Future<T> reply, ByteArrayOutputStream body, AtomicLong length, String task)
      throws IOException, ExecutionException {
    long heardAt = System.nanoTime();
    for (int heard = 0; !monitor.shouldStop(); ) {
      try {
        T done = reply.get(MILLIS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS);
        monitor.progress(task, body.size(), body.size());
        return done;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      } catch (TimeoutException notYet) {
        int size = body.size();
        heardAt = size > heard ? System.nanoTime() : heardAt;
        heard = size;
        if (size > MOST_BYTES || System.nanoTime() - heardAt > patience.toNanos()) {
          throw new IOException(
              size > MOST_BYTES ? "it is far too long" : "the server timed out", notYet);
        }
        monitor.progress(task, size, length.get());
      }
    }
    throw new CancellationException();
  }

  private static String meaning(int status) {
    return switch (status) {
      case 202 -> "the server answered 202: it is still preparing the file, or wants a browser";
      case 404, 410 -> "it is not there";
      case 407 -> "the proxy answered 407: it wants another user name or password";
      default -> "the server answered " + status;
    };
  }

  /** Some of these have no message, or only the address. */
  private static String reason(@Nullable Throwable failure) {
    if (failure instanceof ConnectException) {
      return Throwables.getRootCause(failure) instanceof UnresolvedAddressException
          ? "its host is unknown, or there is no network"
          : "the connection was refused";
    }
    if (failure instanceof SSLException) {
      return "the https connection failed: " + failure.getMessage();
    }
    return failure instanceof FileNotFoundException
        ? "it is not there"
        : failure == null ? "" : String.valueOf(failure.getMessage());
  }

  private static boolean hasHash(byte[] content, String sha256) throws IOException {
    Path copy = Files.createTempFile("lcd", ".download");
    try {
      Files.write(copy, content);
      return isIntact(copy, sha256);
    } finally {
      Files.delete(copy);
    }
  }

  /** Tests the SHA-256 of the unpacked content, since mirrors compress differently. */
  public static boolean isIntact(Path file, String sha256) {
    try (HashingInputStream in =
        new HashingInputStream(Hashing.sha256(), DataSource.of(file).open())) {
      in.transferTo(OutputStream.nullOutputStream());
      return in.hash().toString().equals(sha256);
    } catch (IOException absentOrDamaged) {
      return false;
    }
  }
}
