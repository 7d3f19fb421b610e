package io.leancd.cli.internal.train;

import io.leancd.api.EpochReport;
import io.leancd.api.Monitor;
import io.leancd.cli.internal.run.MetricsFile;
import java.util.List;

/** Keeps a run's metrics up to date, and passes on all that it hears. */
record RunRecorder(MetricsFile metrics, Monitor console) implements Monitor {
  /** A killed run may have written epochs that came after its checkpoint. */
  @Override
  public void resumed(List<EpochReport> earlier) {
    metrics.rewrite(earlier);
    console.resumed(earlier);
  }

  @Override
  public void epoch(EpochReport report) {
    metrics.append(report);
    console.epoch(report);
  }

  @Override
  public void progress(String task, long done, long total) {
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
  public void warning(String code, String message) {
    console.warning(code, message);
  }

  @Override
  public boolean isCancelled() {
    return console.isCancelled();
  }
}
