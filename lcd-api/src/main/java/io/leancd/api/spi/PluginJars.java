package io.leancd.api.spi;

import io.leancd.api.AtomicFiles;
import io.leancd.api.BadInputException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Loads plugins from folders of jars. */
final class PluginJars {
  private PluginJars() {}

  static Plugins load(List<Path> folders) {
    if (folders.isEmpty()) {
      return Plugins.installed();
    }
    URL[] jars =
        folders.stream()
            .flatMap(folder -> jarsIn(folder).stream())
            .map(PluginJars::checked)
            .toArray(URL[]::new);
    return Plugins.from(new URLClassLoader(jars, PluginJars.class.getClassLoader()));
  }

  private static List<Path> jarsIn(Path folder) {
    if (Files.isRegularFile(folder)) {
      return List.of(folder);
    }
    try (Stream<Path> files = Files.list(folder)) {
      List<Path> jars = files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
      if (jars.isEmpty()) {
        throw new BadInputException(
            "The plugin folder %s holds no jar; name the folder that the jar is in."
                .formatted(folder));
      }
      return jars;
    } catch (IOException e) {
      throw new BadInputException(
          "Cannot read the plugin folder %s (%s); check its path."
              .formatted(folder, AtomicFiles.reason(e)),
          e);
    }
  }

  /** A class loader would pass over a broken jar in silence. */
  private static URL checked(Path jar) {
    try {
      new JarFile(jar.toFile()).close();
      return jar.toUri().toURL();
    } catch (IOException e) {
      throw new BadInputException(
          "Cannot open the plugin jar %s (%s); rebuild or remove it."
              .formatted(jar, AtomicFiles.reason(e)),
          e);
    }
  }
}
