package io.leancd.datasets;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.Plugins;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.load.Catalog;
import io.leancd.datasets.internal.load.Catalog.Entry;
import io.leancd.datasets.internal.load.Catalog.Item;
import io.leancd.datasets.internal.load.Catalog.Part;
import io.leancd.datasets.internal.load.Download;
import io.leancd.datasets.internal.load.Input;
import io.leancd.datasets.internal.load.Locations;
import io.leancd.datasets.internal.load.Proxies;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Public data sets by name, kept in a folder. Only {@link #fetch} uses the network. Immutable. */
public final class NamedSets {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final Path folder;
  private final boolean downloads;
  private final Optional<String> mirror;
  private final Map<String, String> environment;

  private NamedSets(
      Path folder, boolean downloads, Optional<String> mirror, Map<String, String> environment) {
    this.environment = Map.copyOf(environment);
    this.folder = folder;
    this.downloads = downloads;
    this.mirror = mirror;
  }

  /**
   * Reads LCD_DATA (a folder that has the files, so that nothing is downloaded), LCD_CACHE (else
   * ~/.cache/lcd/datasets), LCD_MIRROR (an address laid out as that folder), HTTPS_PROXY,
   * HTTP_PROXY and NO_PROXY from these variables.
   */
  public static NamedSets from(Map<String, String> environment) {
    Function<String, Optional<String>> variable =
        name -> Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
    String folder =
        variable
            .apply("LCD_DATA")
            .or(() -> variable.apply("LCD_CACHE"))
            .orElse("~/.cache/lcd/datasets");
    return new NamedSets(
        Locations.path(folder),
        variable.apply("LCD_DATA").isEmpty(),
        variable.apply("LCD_MIRROR"),
        environment);
  }

  public Path folder() {
    return folder;
  }

  public List<String> names() {
    return Catalog.ENTRIES.stream().map(Entry::name).toList();
  }

  public String summary(String name) {
    return entry(name).summary();
  }

  /** What may follow the name and a colon. The first is meant if none does. */
  public List<String> parts(String name) {
    return entry(name).parts().stream().map(Map.Entry::getKey).toList();
  }

  public boolean isPresent(String name) {
    return entry(name).items().stream().allMatch(item -> Files.isRegularFile(file(item)));
  }

  /** Checks the set's files, and downloads those that are absent or damaged. */
  public void fetch(String name, Monitor monitor) {
    for (Item item : entry(name).items()) {
      if (!Download.isIntact(file(item), item.sha256())) {
        if (!downloads) {
          throw new BadInputException(
              "%s is absent or damaged; put it there, or unset LCD_DATA to download it."
                  .formatted(file(item)));
        }
        new Download(new Proxies(environment), PATIENCE, monitor)
            .fetch(
                mirror
                    .map(base -> base.replaceFirst("/*$", "/") + item.path())
                    .orElse(item.address()),
                item.sha256(),
                file(item));
      }
    }
  }

  private Path file(Item item) {
    return folder.resolve(item.path());
  }

  private Entry entry(String name) {
    return Catalog.find(name)
        .orElseThrow(
            () ->
                new BadInputException(
                    "Unknown data set %s; choose one of %s."
                        .formatted(Words.quote(name), String.join(", ", names()))));
  }

  /**
   * Opens the file that the settings name, or else the set, with its defaults under the settings.
   */
  Input open(Settings settings, boolean training, Plugins plugins) {
    String path = settings.get(DataSettings.PATH);
    String[] words = path.split(":", 2);
    if (Catalog.find(words[0]).isEmpty()
        && path.matches("[\\w-]+(:\\w+)?")
        && !new File(path).exists()) {
      throw new BadInputException(
          "There is no file or data set %s; give a path, or one of %s."
              .formatted(Words.quote(path), String.join(", ", names())));
    }
    if (Catalog.find(words[0]).isEmpty() || new File(path).isFile()) {
      return Input.open(Locations.path(path), settings, plugins);
    }
    Entry entry = entry(words[0]);
    Part part =
        entry.parts().stream()
            .filter(named -> words.length == 1 || named.getKey().equals(words[1]))
            .findFirst()
            .orElseThrow(
                () ->
                    new BadInputException(
                        "There is no %s; the parts are %s."
                            .formatted(Words.quote(path), String.join(", ", parts(words[0])))))
            .getValue();
    Path file = file(part.items().get(0));
    if (!Files.isRegularFile(file)) {
      throw new BadInputException(
          "There is no %s yet; %s."
              .formatted(
                  file,
                  downloads
                      ? "run: `NamedSets.fetch(%s)`".formatted(entry.name())
                      : "put it there, or unset LCD_DATA and fetch it"));
    }
    Settings defaults = Settings.of(Map.of("data", part.settings()));
    boolean binary = settings.find(TrainingSettings.VISIBLE).orElse("binary").equals("binary");
    if (training
        && binary
        && !settings.has(DataSettings.SCALE)
        && !settings.has(DataSettings.BINARIZE)) {
      defaults = defaults.overriddenBy(Settings.of(Map.of("data", entry.forBits())));
    }
    if (part.items().size() > 1 && Files.isRegularFile(file(part.items().get(1)))) {
      defaults = defaults.with(DataSettings.LABEL_FILE, file(part.items().get(1)).toString());
    }
    if (settings.has(DataSettings.VARIABLE)) {
      // The labels are those of the set's own variable.
      defaults = defaults.filter(key -> !key.equals(DataSettings.LABEL_FILE.key()));
    }
    return Input.open(file, defaults.overriddenBy(settings), plugins);
  }
}
