package io.leancd.core;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Ints;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.HiddenType;
import io.leancd.api.LcdException;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.Plugins;
import io.leancd.core.internal.plan.RunSettings;
import io.leancd.core.internal.run.TrainingRequest;
import io.leancd.core.internal.run.TrainingRun;
import io.leancd.core.internal.update.UpdateRule;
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
 * Model model = Training.on(rows).hidden(16).epochs(50).run();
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
    return new Training(TrainingRequest.on(data), Map.of());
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

  /** The setting {@code hidden}: the units in each hidden layer. */
  public Training hidden(int... sizes) {
    return set(TrainingSettings.HIDDEN.key(), Ints.asList(sizes));
  }

  /** The setting {@code hidden-type}. */
  public Training hiddenType(HiddenType type) {
    return set(TrainingSettings.HIDDEN_TYPE.key(), type.toString());
  }

  /** The setting {@code trainer}: such as cd, pcd, dbn or dbm. */
  public Training trainer(String name) {
    return set(TrainingSettings.TRAINER.key(), name);
  }

  /** The setting {@code k}: the Gibbs steps in each update. */
  public Training gibbsSteps(int steps) {
    return set(TrainingSettings.K.key(), steps);
  }

  /** The setting {@code epochs}. */
  public Training epochs(int count) {
    return set(TrainingSettings.EPOCHS.key(), count);
  }

  /** The setting {@code batch}: the rows in each update. */
  public Training batch(int rows) {
    return set(TrainingSettings.BATCH.key(), rows);
  }

  /** The setting {@code rate}: the learning rate. */
  public Training rate(double rate) {
    return set(TrainingSettings.RATE.key(), rate);
  }

  /** The setting {@code step-size}: such as linear or constant. */
  public Training stepSize(String policy) {
    return set(TrainingSettings.STEP_SIZE.key(), policy);
  }

  /** The setting {@code momentum}. */
  public Training momentum(double share) {
    return set(UpdateRule.MOMENTUM.key(), share);
  }

  /** The setting {@code weight-decay}. */
  public Training weightDecay(double penalty) {
    return set(UpdateRule.WEIGHT_DECAY.key(), penalty);
  }

  /** The setting {@code seed}: it decides every random draw. */
  public Training seed(long seed) {
    return set(TrainingSettings.SEED.key(), seed);
  }

  /** The setting {@code threads}: it changes no result. */
  public Training threads(int most) {
    return set(TrainingSettings.THREADS.key(), most);
  }

  /**
   * Starts from a model's parameters, in place of random ones. The model decides the units and the
   * layers, and a stack the trainer; the other settings are this training's own. The rows must be
   * prepared as that model's were, and the new model keeps its metadata.
   */
  public Training startingFrom(Model model) {
    return new Training(request.withStart(model), metadata);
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

  /**
   * Begins a training of one layer that is fed batch by batch. The rows given to {@link #on} need
   * only be typical of those to come: they decide the initial biases and the centring, are what a
   * line search probes, and with {@code epochs} plan the fall of the rate. For a stream without an
   * end, choose {@code stepSize("constant")}.
   *
   * @throws BadInputException also for a stack, a checkpoint or validation rows
   */
  public TrainingInProgress begin() {
    return new TrainingInProgress(checked.get().begin(), request.monitor(), metadata);
  }
}
