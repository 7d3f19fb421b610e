package io.leancd.cli.internal;

import io.leancd.api.AtomicFiles;
import io.leancd.api.BadInputException;
import io.leancd.api.spi.Cluster;
import io.leancd.core.Lcd;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --cluster}, as a picocli mixin. Spark and lcd-spark are loaded only if it is given. */
public final class ClusterOption {
  private static final String JAR = "LCD_SPARK_JAR";
  private static final String HOME = "SPARK_HOME";

  @Option(
      names = "--cluster",
      paramLabel = "URL",
      description = "Share the work among a Spark cluster, such as spark://HOST:7077.")
  private @Nullable String url;

  /** Does some work, with the cluster connected meanwhile if there is one. */
  public <T> T around(List<Path> pluginFolders, Function<Optional<Cluster>, T> work) {
    if (url == null) {
      return work.apply(Optional.empty());
    }
    try (Cluster cluster =
        connector()
            .connect(url.strip(), pluginFolders.stream().flatMap(ClusterOption::jarsIn).toList())) {
      return work.apply(Optional.of(cluster));
    }
  }

  private static Cluster.Connector connector() {
    Path jar =
        named(
            JAR,
            "",
            "build lcd-spark/target/lcd-spark.jar in LCD's sources with 'mvn -Pspark -DskipTests"
                + " package', and set %s to that file");
    Path spark = named(HOME, "jars", "set %s to the folder of the cluster's release of Spark");
    List<URL> jars = new ArrayList<>();
    try {
      for (Path file : Stream.concat(Stream.of(jar), jarsIn(spark)).toList()) {
        jars.add(file.toUri().toURL());
      }
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
    ClassLoader loader = new URLClassLoader(jars.toArray(URL[]::new), new OnlyLcd());
    return ServiceLoader.load(Cluster.Connector.class, loader).stream()
        .filter(found -> Lcd.version().equals(found.type().getPackage().getImplementationVersion()))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "%s is not the lcd-spark.jar of LCD %s; set %s to that."
                        .formatted(jar, Lcd.version(), JAR)))
        .get();
  }

  private static Path named(String variable, String part, String remedy) {
    Optional<String> value =
        Optional.ofNullable(System.getenv(variable)).filter(text -> !text.isBlank());
    return value
        .map(path -> Path.of(path, part))
        .filter(Files::exists)
        .orElseThrow(
            () ->
                new BadInputException(
                    "--cluster needs %s, %s; %s."
                        .formatted(
                            variable,
                            value
                                .map(path -> "but there is no " + Path.of(path, part))
                                .orElse("which is not set"),
                            remedy.replace("%s", variable))));
  }

  private static Stream<Path> jarsIn(Path folder) {
    try (Stream<Path> files = Files.walk(folder, 1, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(file -> Files.isRegularFile(file) && file.toString().endsWith(".jar"))
          .sorted()
          .toList()
          .stream();
    } catch (IOException e) {
      throw new BadInputException(
          "Cannot read %s (%s); check its path.".formatted(folder, AtomicFiles.reason(e)), e);
    }
  }

  /** Spark needs its own versions of libraries that we use too, so it sees none of ours. */
  private static final class OnlyLcd extends ClassLoader {
    OnlyLcd() {
      super(getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      return name.startsWith("io.leancd.") && !name.startsWith("io.leancd.spark.")
          ? Class.forName(name)
          : super.findClass(name);
    }
  }
}
