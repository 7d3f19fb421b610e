package io.leancd.cli.internal.train;

import io.leancd.api.EpochReport;
import io.leancd.api.Monitor;
import io.leancd.cli.internal.run.RunFolder;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a run's configuration and metrics up to date, and passes on all that it hears. The files of
 * a resumed run wait until training has really gone on, because a refusal must change nothing.
 */
final class RunRecorder implements Monitor {
  private final Monitor console;
  private final List<EpochReport> epochs = new ArrayList<>();
  private @Nullable RunFolder folder;
  private @Nullable Runnable pendingConfig;

  RunRecorder(Monitor console) {
    this.console = console;
  }

  /** Call it before training, holding the folder's lock. */
  void recordInto(RunFolder folder, Runnable writeConfig) {
    this.folder = folder;
    this.pendingConfig = writeConfig;
    if (!Files.exists(folder.checkpoint())) {
      catchUp();
    }
  }

  /** Brings the files up to date, if they are not. */
  void catchUp() {
    if (folder != null && pendingConfig != null) {
      folder.removePartialFiles();
      pendingConfig.run();
      pendingConfig = null;
      folder.metrics().rewrite(epochs);
    }
  }

  @Override
  public void resumed(List<EpochReport> earlier) {
    epochs.addAll(earlier);
    console.resumed(earlier);
  }

  @Override
  public void epoch(EpochReport report) {
    catchUp();
    epochs.add(report);
    Objects.requireNonNull(folder).metrics().append(report);
    console.epoch(report);
  }

  @Override
  public void progress(String task, long done, long total) {
    catchUp();
    console.progress(task, done, total);
  }

  @Override
  public void note(String message) {
    console.note(message);
  }

  @Override
  public void warning(String message) {
    console.warning(message);
  }

  @Override
  public boolean isCancelled() {
    return console.isCancelled();
  }
}
