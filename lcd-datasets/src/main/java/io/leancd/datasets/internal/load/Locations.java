package io.leancd.datasets.internal.load;

import io.leancd.api.BadInputException;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Words;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Paths as settings spell them. */
public final class Locations {
  private Locations() {}

  public static Path path(String text) {
    try {
      return Path.of(
          text.startsWith("~/") ? System.getProperty("user.home") + text.substring(1) : text);
    } catch (InvalidPathException e) {
      throw new BadInputException(
          "%s is not a path (%s); correct it or, if it has letters that the locale's character set %s lacks, set LC_ALL=C.UTF-8."
              .formatted(Words.quote(text), e.getReason(), System.getProperty("native.encoding")),
          e);
    }
  }

  /**
   * The settings with each file that exists given by its absolute path, so that they rerun from any
   * folder.
   */
  public static Settings absolute(Settings settings, Set<String> inMemory) {
    Settings result = settings;
    for (Setting<String> setting :
        List.of(DataKeys.PATH, DataKeys.VALIDATION, DataKeys.LABEL_FILE, DataKeys.WEIGHT_FILE)) {
      Optional<Path> file =
          settings
              .find(setting)
              .filter(name -> !inMemory.contains(name))
              .map(Locations::path)
              .filter(Files::isRegularFile);
      result =
          file.isPresent() ? result.with(setting, file.get().toAbsolutePath().toString()) : result;
    }
    return result;
  }
}
