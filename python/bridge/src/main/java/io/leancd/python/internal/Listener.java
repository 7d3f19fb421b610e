package io.leancd.python.internal;

import io.leancd.api.EpochReport;
import io.leancd.api.Monitor;
import io.leancd.api.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Keeps what it hears until Python asks. A monitor written in Python would make every update wait
 * for the interpreter's lock.
 */
public final class Listener implements Monitor {
  private record News(
      String task, long done, long total, List<String> notes, List<Warning> warnings) {}

  private final List<EpochReport> epochs = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final List<Warning> warnings = new ArrayList<>();
  private String task = "";
  private long done;
  private long total;
  private volatile boolean cancelled;

  /** The latest progress, and the notes and warnings since the last call, as JSON. */
  public synchronized String news() {
    String json = Json.write(new News(task, done, total, notes, warnings));
    notes.clear();
    warnings.clear();
    return json;
  }

  public synchronized List<EpochReport> epochs() {
    return List.copyOf(epochs);
  }

  /** The epochs' figures by name. */
  public List<Map<String, Object>> history() {
    return epochs().stream().map(EpochReport::values).toList();
  }

  public void cancel() {
    cancelled = true;
  }

  @Override
  public boolean isCancelled() {
    return cancelled;
  }

  @Override
  public synchronized void progress(String task, long done, long total) {
    this.task = task;
    this.done = done;
    this.total = total;
  }

  @Override
  public synchronized void epoch(EpochReport report) {
    epochs.add(report);
  }

  @Override
  public synchronized void note(String message) {
    notes.add(message);
  }

  @Override
  public void warning(String message) {
    warning("other", message);
  }

  @Override
  public synchronized void warning(String code, String message) {
    warnings.add(new Warning(code, message));
  }
}
