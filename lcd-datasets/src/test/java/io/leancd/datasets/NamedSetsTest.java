package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.hash.Hashing;
import com.sun.net.httpserver.HttpServer;
import io.leancd.datasets.internal.load.Download;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NamedSetsTest extends Fixture {
  @Test
  void aDownloadIsKeptOnlyIfItsChecksumIsRight() throws IOException {
    byte[] body = "1,0\n".getBytes(StandardCharsets.UTF_8);
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
    try {
      String address = "http://127.0.0.1:" + server.getAddress().getPort();
      NamedSets sets =
          NamedSets.from(Map.of("LCD_CACHE", folder.toString(), "LCD_MIRROR", address));
      assertThatThrownBy(() -> sets.fetch("abalone", monitor)).hasMessageContaining("checksum");
      assertThat(folder.resolve("abalone")).isEmptyDirectory();
      Download.fetch(
          address + "/a",
          Hashing.sha256().hashBytes(body).toString(),
          folder.resolve("a"),
          monitor);
      assertThat(folder.resolve("a")).hasBinaryContent(body);
    } finally {
      server.stop(0);
    }
  }

  @Test
  void aSetIsReadWithItsDefaults() throws IOException {
    NamedSets sets = NamedSets.from(Map.of("LCD_DATA", folder.toString()));
    Files.createDirectory(folder.resolve("mnist"));
    file("mnist/t10k-images-idx3-ubyte.gz", idx(8, new int[] {1, 2, 2}, new byte[] {0, 9, -9, -1}));
    assertThat(cells(loader.withNamedSets(sets).forTraining(settings("f-mnist:test")).training()))
        .isDeepEqualTo(rows("1 1 0 0"));
    assertRefused(
        () -> loader.withNamedSets(sets).forTraining(settings("mnist:dev")), "train, test");
  }
}
