package io.leancd.core;

import com.google.common.base.Suppliers;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.LcdException;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;
import io.leancd.core.internal.RunSettings;
import io.leancd.core.internal.TrainingRequest;
import io.leancd.core.internal.TrainingRun;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/**
 * Trains a model. Immutable: each method returns a new description, and any number may run at once.
 *
 * <pre>{@code
 * Model model = Training.on(rows).set("hidden", 16).set("epochs", 50).run();
 * }</pre>
 */
public final class Training {
  private final TrainingRequest request;
  private final Map<String, String> metadata;
  private final Supplier<TrainingRun> checked;

  private Training(TrainingRequest request, Map<String, String> metadata) {
    this.request = request;
    this.metadata = metadata;
    this.checked = Suppliers.memoize(() -> new TrainingRun(request));
  }

  public static Training on(DataSet data) {
    return new Training(
        new TrainingRequest(
            data,
            Optional.empty(),
            Settings.defaults(),
            Plugins.installed(),
            Monitor.SILENT,
            Optional.empty(),
            false),
        Map.of());
  }

  /** Trains on a copy of the rows: 0/1, probabilities, or any numbers for Gaussian units. */
  public static Training on(float[][] rows) {
    return on(DataSet.of(rows));
  }

  /** Every setting that a training may be given with these plugins. */
  public static List<Setting<?>> knownSettings(Plugins plugins) {
    return RunSettings.known(plugins);
  }

  /** Adds settings, which replace earlier ones with the same keys. */
  public Training settings(Settings settings) {
    return new Training(request.withSettings(request.settings().overriddenBy(settings)), metadata);
  }

  public Training set(String key, Object value) {
    return settings(Settings.defaults().with(key, value));
  }

  /** Rows that are measured after each epoch and never trained on. */
  public Training validation(DataSet rows) {
    return new Training(request.withValidation(rows), metadata);
  }

  public Training monitor(Monitor monitor) {
    return new Training(request.withMonitor(monitor), metadata);
  }

  /** The plugins to choose from, in place of those on the class path. */
  public Training plugins(Plugins plugins) {
    return new Training(request.withPlugins(plugins), metadata);
  }

  /** Text for the model to carry, beside and over that of {@link DataSet#metadata}. */
  public Training metadata(Map<String, String> texts) {
    return new Training(request, Map.copyOf(texts));
  }

  /** A file that is written every {@code checkpoint.seconds}, on cancelling, and at the end. */
  public Training checkpoint(Path file) {
    return new Training(request.withCheckpoint(Optional.of(file), request.resume()), metadata);
  }

  /**
   * Goes on from the checkpoint, or from the start if there is none yet, to the bits of an unbroken
   * run. Epochs may be added and neutral settings changed; any other change is refused.
   */
  public Training resume() {
    return new Training(request.withCheckpoint(request.checkpoint(), true), metadata);
  }

  /**
   * Checks the data, the settings and any checkpoint without training or writing.
   *
   * @return every setting in force
   * @throws BadInputException for whatever {@link #run} would refuse at its start
   */
  public Settings resolve() {
    return checked.get().settings();
  }

  /**
   * Trains, on the calling thread and on helpers that have ended when this returns.
   *
   * @throws BadInputException for bad data or settings
   * @throws LcdException if training diverges or a checkpoint cannot be written
   * @throws CancellationException if the monitor cancels or the thread is interrupted
   */
  public Model run() {
    return checked.get().run().withMetadata(metadata);
  }
}
