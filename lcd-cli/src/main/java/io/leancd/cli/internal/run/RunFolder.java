package io.leancd.cli.internal.run;

import io.leancd.api.AtomicFiles;
import io.leancd.api.BadInputException;
import io.leancd.api.LcdException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.cli.internal.ModelArgument;
import io.leancd.cli.internal.Text;
import io.leancd.datasets.DataSettings;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The folder of one training run, and the names of the files in it. */
public record RunFolder(Path path) {
  private static final String LOCK = ".lock";

  /** Keeps other runs out of a folder until it is closed or the process ends, however it ends. */
  public interface Lock extends AutoCloseable {
    @Override
    void close();
  }

  /** Makes a folder under {@code parent} that no other run has, named after the time. */
  public static RunFolder createUnder(Path parent) {
    String time =
        LocalDateTime.now(ZoneId.systemDefault())
            .format(DateTimeFormatter.ofPattern("yyyy-MM-dd-HHmmss", Locale.ROOT));
    try {
      Files.createDirectories(parent);
      for (int attempt = 1; ; attempt++) {
        try {
          return new RunFolder(
              Files.createDirectory(parent.resolve(attempt == 1 ? time : time + "-" + attempt)));
        } catch (FileAlreadyExistsException taken) {
          // Another run began in the same second.
        }
      }
    } catch (IOException e) {
      throw unwritable(parent, e);
    }
  }

  public Path config() {
    return path.resolve("config.yaml");
  }

  public Path model() {
    return path.resolve(ModelArgument.FILE_NAME);
  }

  public Path checkpoint() {
    return path.resolve("checkpoint.safetensors");
  }

  public MetricsFile metrics() {
    return new MetricsFile(path.resolve("metrics.jsonl"));
  }

  /** The page about the model. In a search's folder, the usual name is that of its trials. */
  public Path report() {
    return hasSearch() ? path.resolve("model.html") : frontPage();
  }

  public Path frontPage() {
    return path.resolve("report.html");
  }

  /** The settings of a search, which are the first thing that it writes. */
  public Path search() {
    return path.resolve("search.yaml");
  }

  public boolean hasSearch() {
    return Files.exists(search());
  }

  /**
   * Removes what a search wrote at its end, which will not hold for a new leader. Hold the lock.
   */
  public void reopenSearch() {
    try {
      for (Path file : List.of(config(), frontPage(), report())) {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw unwritable(path, e);
    }
  }

  /** Whether a run has begun here. Its configuration is the first thing that it writes. */
  public boolean hasRun() {
    return Files.exists(config());
  }

  /**
   * Whether the configuration is a run's, and not one that a user keeps beside an imported model.
   */
  boolean hasTrained() {
    return hasSearch()
        || (hasRun() && (Files.exists(checkpoint()) || Files.exists(metrics().path())));
  }

  /** Those that only training may write. */
  List<Path> ownFiles() {
    return List.of(
        config(),
        model(),
        checkpoint(),
        metrics().path(),
        search(),
        path.resolve("trials.jsonl"),
        path.resolve(LOCK));
  }

  /** The run's settings. Only release 0.1 did not record the rules by which it read the data. */
  public RunConfig readConfig() {
    return new RunConfig(Settings.defaults().with(DataSettings.RULES, "0.1"))
        .overriddenBy(RunConfig.read(config()));
  }

  public String resumeCommand() {
    return "lcd %s --out %s --resume"
        .formatted(hasSearch() ? "tune" : "train", Text.shellWord(path));
  }

  /** Refuses a folder in which a new or a resumed run would overwrite something. */
  public void requireUsable(boolean resume) {
    if (!Files.exists(path)) {
      return;
    }
    if (!Files.isDirectory(path)) {
      throw new BadInputException(
          "%s is a file; give --out a new or empty folder.".formatted(path));
    }
    if (hasSearch()) {
      throw new BadInputException(
          "The folder %s is not empty: it holds a search. Give --out a new folder, or go on with: %s"
              .formatted(path, resumeCommand()));
    }
    if (!hasRun()) {
      if (!entries().stream().allMatch(entry -> entry.endsWith(LOCK) || isPartial(entry))) {
        throw new BadInputException(
            "The folder %s is not empty%s; give --out a new or empty one."
                .formatted(path, resume ? " and holds no run to resume" : ""));
      }
    } else if (!resume) {
      throw new BadInputException(
          "The folder %s is not empty: it holds a run. Give --out a new folder, or add --resume to go on with that run."
              .formatted(path));
    } else if (Files.exists(model()) && !Files.exists(checkpoint())) {
      throw new BadInputException(
          "%s has a model but no checkpoint, so resuming would start again and replace the model; give --out a new folder."
              .formatted(path));
    }
  }

  /** Makes the folder if need be, and takes it for this run. */
  public Lock lock(Monitor monitor) {
    return lock(monitor, channel -> channel.tryLock() != null);
  }

  /** The file system's part in locking: false if another has the lock. */
  interface Locking {
    boolean tryLock(FileChannel channel) throws IOException;
  }

  Lock lock(Monitor monitor, Locking locking) {
    try {
      Files.createDirectories(path);
      FileChannel channel =
          FileChannel.open(path.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (!tryLock(channel, locking, monitor)) {
        channel.close();
        throw new BadInputException(
            "Another run is using %s; wait for it, or give --out another folder.".formatted(path));
      }
      return () -> {
        try {
          channel.close();
        } catch (IOException e) {
          throw unwritable(path, e);
        }
      };
    } catch (IOException e) {
      throw unwritable(path, e);
    }
  }

  private boolean tryLock(FileChannel channel, Locking locking, Monitor monitor) {
    try {
      return locking.tryLock(channel);
    } catch (IOException unsupported) {
      monitor.warning(
          "no-locks",
          "The file system of %s has no locks (%s), so nothing keeps a second run out of it; start only one there."
              .formatted(path, AtomicFiles.reason(unsupported)));
      return true;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    }
  }

  /** Removes the half-written files of a run that was killed. Hold the lock. */
  public void removePartialFiles() {
    try {
      for (Path entry : entries()) {
        if (isPartial(entry)) {
          Files.delete(entry);
        }
      }
    } catch (IOException e) {
      throw unwritable(path, e);
    }
  }

  /** As {@link AtomicFiles} names them. */
  private static boolean isPartial(Path file) {
    return String.valueOf(file.getFileName()).matches("\\..+\\.[0-9a-f-]{36}\\.partial");
  }

  private List<Path> entries() {
    try (Stream<Path> entries = Files.list(path)) {
      return entries.toList();
    } catch (IOException e) {
      throw unwritable(path, e);
    }
  }

  static LcdException unwritable(Path path, IOException failure) {
    return new LcdException(
        "Cannot write to %s (%s); check that it is writable and has room."
            .formatted(path, AtomicFiles.reason(failure)),
        failure);
  }
}
