package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.hash.Hashing;
import com.sun.net.httpserver.HttpServer;
import io.leancd.api.LcdException;
import io.leancd.api.Monitor;
import io.leancd.datasets.internal.load.Download;
import io.leancd.datasets.internal.load.Proxies;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamedSetsTest extends Fixture {
  private static final byte[] BODY = "1,0\n".getBytes(StandardCharsets.UTF_8);
  private static final String SUM = Hashing.sha256().hashBytes(BODY).toString();
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private HttpServer server;
  private String address;

  @BeforeEach
  void startServer() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    server.start();
    address = "http://127.0.0.1:" + server.getAddress().getPort();
  }

  @AfterEach
  void stopServer() {
    server.stop(0);
  }

  private void serve(String path, int status, byte[] body) {
    server.createContext(
        path,
        exchange -> {
          exchange.sendResponseHeaders(status, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
  }

  private static Download download(
      Map<String, String> environment, Duration patience, Monitor monitor) {
    return new Download(new Proxies(environment), patience, monitor);
  }

  private void move(String path, int status, String to) {
    server.createContext(
        path,
        exchange -> {
          exchange.getResponseHeaders().add("Location", to);
          exchange.sendResponseHeaders(status, -1);
          exchange.close();
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {301, 302, 303, 307, 308})
  void aMoveIsFollowed(int status) {
    serve("/new", 200, BODY);
    move("/old", status, "/new");
    download(Map.of(), PATIENCE, monitor).fetch(address + "/old", SUM, folder.resolve("a"));
    assertThat(folder.resolve("a")).hasBinaryContent(BODY);
  }

  @Test
  void aReplyThatIsNotTheFileIsNamed() {
    serve("/later", 202, BODY);
    serve("/page", 200, "<!DOCTYPE html><p>Log in".getBytes(StandardCharsets.UTF_8));
    move("/circle", 308, "/circle");
    server.createContext(
        "/cut",
        exchange -> {
          exchange.sendResponseHeaders(200, 100);
          exchange.getResponseBody().write(BODY);
          exchange.getResponseBody().flush();
          exchange.close();
        });
    assertFails("/later", PATIENCE, "202");
    assertFails("/page", PATIENCE, "web page");
    assertFails("/circle", PATIENCE, "circle");
    assertFails("/cut", PATIENCE, "cut short");
  }

  @Test
  void aMoveToHttpsGoesThroughItsProxy() throws Exception {
    try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      Future<String> asked =
          CompletableFuture.supplyAsync(
              () -> {
                try (Socket client = proxy.accept()) {
                  String line =
                      new BufferedReader(
                              new InputStreamReader(
                                  client.getInputStream(), StandardCharsets.UTF_8))
                          .readLine();
                  client
                      .getOutputStream()
                      .write(
                          "HTTP/1.1 403 No\r\nContent-Length: 0\r\n\r\n"
                              .getBytes(StandardCharsets.UTF_8));
                  return line;
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              });
      move("/old", 301, address.replace("http:", "https:") + "/new");
      Download download =
          download(Map.of("HTTPS_PROXY", "127.0.0.1:" + proxy.getLocalPort()), PATIENCE, monitor);
      assertThatThrownBy(() -> download.fetch(address + "/old", SUM, folder.resolve("a")))
          .hasMessageContaining("403");
      assertThat(asked.get(30, TimeUnit.SECONDS))
          .startsWith("CONNECT " + address.substring("http://".length()));
    }
  }

  @Test
  void noProxyExemptsADomainAndAPasswordIsNeverShown() {
    Proxies proxies =
        new Proxies(
            Map.of(
                "https_proxy",
                "http://me:secret@gate.test:3128",
                "NO_PROXY",
                "localhost, .inside.test"));
    assertThat(proxies.select(URI.create("https://data.inside.test/a")))
        .containsExactly(Proxy.NO_PROXY);
    assertThat(proxies.select(URI.create("https://notinside.test/a")).get(0).address())
        .isEqualTo(InetSocketAddress.createUnresolved("gate.test", 3128));
    Download download =
        download(Map.of("HTTP_PROXY", "socks5://me:secret@127.0.0.1:1"), PATIENCE, monitor);
    assertThatThrownBy(() -> download.fetch(address + "/a", SUM, folder.resolve("a")))
        .hasMessageContaining("HTTP_PROXY")
        .hasMessageNotContaining("secret");
  }

  @Test
  void anInterruptEndsTheWaitForASilentServer() {
    Thread waiting = Thread.currentThread();
    server.createContext("/silent", exchange -> waiting.interrupt());
    assertThatThrownBy(
            () ->
                download(Map.of(), PATIENCE, monitor)
                    .fetch(address + "/silent", SUM, folder.resolve("a")))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  private void assertFails(String path, Duration patience, String reason) {
    assertThatThrownBy(
            () ->
                download(Map.of(), patience, monitor)
                    .fetch(address + path, SUM, folder.resolve("a")))
        .isInstanceOf(LcdException.class)
        .hasMessageContainingAll(address + path, reason, "LCD_MIRROR");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aDownloadReportsProgressAndIsCheckedByItsContent() throws IOException {
    byte[] packed = gzip(BODY);
    serve("/a", 200, packed);
    List<List<Long>> steps = new ArrayList<>();
    download(
            Map.of(),
            PATIENCE,
            new Monitor() {
              @Override
              public void progress(String task, long done, long total) {
                steps.add(List.of(done, total));
              }
            })
        .fetch(address + "/a", SUM, folder.resolve("a"));
    assertThat(folder.resolve("a")).hasBinaryContent(packed);
    assertThat(steps).last().isEqualTo(List.of((long) packed.length, (long) packed.length));
  }

  @Test
  void aFailedDownloadLeavesNothing() {
    serve("/short", 200, Arrays.copyOf(BODY, 2));
    serve("/busy", 503, BODY);
    server.createContext("/silent", exchange -> {});
    assertFails("/short", PATIENCE, "checksum");
    assertFails("/busy", PATIENCE, "503");
    assertFails("/absent", PATIENCE, "not there");
    assertFails("/silent", Duration.ofMillis(50), "timed out");
  }

  @Test
  void aMirrorIsLaidOutAsTheCacheAndIsCheckedToo() {
    serve("/abalone/abalone.data", 200, BODY);
    NamedSets sets = NamedSets.from(Map.of("LCD_CACHE", folder.toString(), "LCD_MIRROR", address));
    assertThatThrownBy(() -> sets.fetch("abalone", monitor)).hasMessageContaining("checksum");
    assertThat(sets.isPresent("abalone")).isFalse();
    assertRefused(
        () -> loader.withNamedSets(sets).forTraining(settings("abalone")),
        "`NamedSets.fetch(abalone)`");
  }

  @Test
  @EnabledIfEnvironmentVariable(
      named = "LCD_DATA",
      matches = ".+",
      disabledReason = "LCD_DATA is unset")
  void aFetchedSetLoadsByNameAndIsFetchedAgainOnlyIfDamaged() throws IOException {
    String path = "abalone/abalone.data";
    byte[] real = Files.readAllBytes(Path.of(System.getenv("LCD_DATA"), path));
    serve("/" + path, 200, real);
    NamedSets sets = NamedSets.from(Map.of("LCD_CACHE", folder.toString(), "LCD_MIRROR", address));
    sets.fetch("abalone", monitor);
    assertThat(loader.withNamedSets(sets).forTraining(settings("abalone")).training().rows())
        .isEqualTo(4177);

    file(path, BODY);
    sets.fetch("abalone", monitor);
    assertThat(folder.resolve(path)).hasBinaryContent(real);

    server.removeContext("/" + path);
    assertThatNoException().isThrownBy(() -> sets.fetch("abalone", monitor));
  }

  @Test
  void nothingIsDownloadedIntoAFolderOfData() {
    NamedSets sets = NamedSets.from(Map.of("LCD_DATA", folder.toString(), "LCD_MIRROR", address));
    assertRefused(() -> sets.fetch("abalone", monitor), "unset LCD_DATA");
  }

  @Test
  void aMisspeltNameListsTheSets() {
    assertRefused(() -> load("mnst"), "'mnst'", "mnist, f-mnist");
  }

  @Test
  void howASetIsReadDoesNotReachAValidationFile() throws IOException {
    Files.createDirectory(folder.resolve("20news"));
    Files.copy(fixture("scipy.mat"), folder.resolve("20news/20news_w100.mat"));
    DataLoader withSets =
        loader.withNamedSets(NamedSets.from(Map.of("LCD_DATA", folder.toString())));
    TrainingData data =
        withSets.forTraining(
            settings("20news", "variable=logical", "validation=" + csv("1,0\n1,1\n0,0\n")));
    assertThat(cells(data.validation().orElseThrow())).isDeepEqualTo(rows("1 0; 1 1; 0 0"));
    assertThat(cells(withSets.forTraining(data.settings()).training()))
        .isDeepEqualTo(cells(data.training()));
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
