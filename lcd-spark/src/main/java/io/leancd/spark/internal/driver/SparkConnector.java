package io.leancd.spark.internal.driver;

import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import io.leancd.api.BadInputException;
import io.leancd.api.LcdException;
import io.leancd.api.spi.Cluster;
import io.leancd.spark.SparkCluster;
import java.io.IOException;
import java.io.StringReader;
import java.lang.reflect.Method;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.launcher.JavaModuleOptions;

/** Makes this process a Spark driver, as {@code spark-submit} would have. */
public final class SparkConnector implements Cluster.Connector {
  private static final int MILLIS_TO_ANSWER = 10_000;

  /** Spark itself would try for a minute. */
  private static final int SECONDS_TO_START = 40;

  /** Those of the launcher's options that speed up the kernels. */
  private static final String EXECUTOR_OPTIONS =
      "--add-modules=jdk.incubator.vector -XX:CompileCommand=quiet"
          + " -XX:CompileCommand=dontinline,io.leancd.core.internal.kernel.Vector*::*";

  @Override
  public Cluster connect(String url, List<Path> jars) {
    requireMaster(url);
    System.getProperties()
        .putIfAbsent(
            "log4j2.configurationFile",
            String.valueOf(SparkConnector.class.getResource("log4j2.properties")));
    openModules();
    FutureTask<SparkContext> start =
        new FutureTask<>(() -> new SparkContext(configuration(url, jars)));
    Thread starter = new Thread(start, "lcd-spark-start");
    starter.setContextClassLoader(SparkConnector.class.getClassLoader());
    starter.setDaemon(true);
    starter.start();
    try {
      return SparkCluster.owning(start.get(SECONDS_TO_START, TimeUnit.SECONDS));
    } catch (TimeoutException e) {
      throw unreachable(url, "no master answered in %s seconds".formatted(SECONDS_TO_START), e);
    } catch (ExecutionException e) {
      throw new LcdException(
          "Spark could not start on %s (%s); check the URL, and that SPARK_HOME has the cluster's release and runs on Java %s."
              .formatted(url, Throwables.getRootCause(e), Runtime.version().feature()),
          e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("The job was cancelled.");
    }
  }

  /** A standalone cluster's URL may list several masters, of which one is enough. */
  private static void requireMaster(String url) {
    if (!url.matches("local.*|yarn|k8s://.+|spark://[^,]+:\\d+(,[^,]+:\\d+)*")) {
      throw new BadInputException(
          "'%s' is not the URL of a Spark master; give one such as spark://HOST:7077, as the master's page shows it."
              .formatted(url));
    }
    if (!url.startsWith("spark://")) {
      return;
    }
    List<String> masters = Splitter.on(',').splitToList(url.substring("spark://".length()));
    Exception failure = null;
    for (String master : masters) {
      try (Socket socket = new Socket()) {
        HostAndPort address = HostAndPort.fromString(master);
        socket.connect(
            new InetSocketAddress(address.getHost(), address.getPort()),
            MILLIS_TO_ANSWER / masters.size());
        return;
      } catch (IOException | IllegalArgumentException e) {
        failure = e;
      }
    }
    throw unreachable(
        url,
        failure instanceof UnknownHostException
            ? "no such host"
            : String.valueOf(Objects.requireNonNull(failure).getMessage()),
        failure);
  }

  private static LcdException unreachable(String url, String why, Exception cause) {
    return new LcdException(
        "Cannot reach a Spark master at %s (%s); check that it runs, and give the URL that its page shows, whose port is usually 7077."
            .formatted(url, why),
        cause);
  }

  /**
   * Spark's launcher opens parts of the JDK to it. The command line's manifest lets us do so now.
   */
  private static void openModules() {
    try {
      Method open =
          Class.forName("jdk.internal.module.Modules")
              .getMethod("addOpensToAllUnnamed", Module.class, String.class);
      for (String option : JavaModuleOptions.defaultModuleOptionArray()) {
        List<String> parts = Splitter.onPattern("[=/]").splitToList(option);
        if (option.startsWith("-D")) {
          System.getProperties().putIfAbsent(parts.get(0).substring(2), parts.get(1));
        } else if (option.startsWith("--add-opens")) {
          Optional<Module> module =
              ModuleLayer.boot()
                  .findModule(parts.get(1))
                  .filter(found -> found.getPackages().contains(parts.get(2)));
          if (module.isPresent()) {
            open.invoke(null, module.get(), parts.get(2));
          }
        }
      }
    } catch (ReflectiveOperationException e) {
      throw new LcdException(
          "A cluster cannot be used from the module path; start LCD with its launcher, or with java"
              + " -jar.",
          e);
    }
  }

  /** System properties, over the installation's spark-defaults.conf, over our own defaults. */
  private static SparkConf configuration(String url, List<Path> plugins)
      throws IOException, URISyntaxException {
    SparkConf conf = new SparkConf().setMaster(url);
    Path defaults =
        Path.of(
            Objects.requireNonNullElse(
                System.getenv("SPARK_CONF_DIR"), System.getenv("SPARK_HOME") + "/conf"),
            "spark-defaults.conf");
    if (Files.exists(defaults)) {
      Properties properties = new Properties();
      properties.load(new StringReader(Files.readString(defaults)));
      properties.forEach(
          (key, value) -> conf.setIfMissing(key.toString(), value.toString().strip()));
    }
    URI own = SparkConnector.class.getProtectionDomain().getCodeSource().getLocation().toURI();
    return conf.setJars(
            Stream.concat(Stream.of(own), plugins.stream().map(Path::toUri))
                .map(URI::toString)
                .toArray(String[]::new))
        .setIfMissing("spark.app.name", "LCD")
        .setIfMissing("spark.executor.defaultJavaOptions", EXECUTOR_OPTIONS)
        .setIfMissing("spark.ui.enabled", "false")
        // Or the driver would remember a thousand of each.
        .setIfMissing("spark.ui.retainedJobs", "50")
        .setIfMissing("spark.ui.retainedStages", "50");
  }
}
