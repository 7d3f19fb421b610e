package io.leancd.core;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.LcdException;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.run.FedStage;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.LongStream;

/**
 * A training that its caller feeds, one update at a time. For one thread at a time.
 *
 * <pre>{@code
 * try (TrainingInProgress training = Training.on(firstRows).stepSize("constant").begin()) {
 *   batches.forEach(training::update);
 *   return training.model();
 * }
 * }</pre>
 */
public final class TrainingInProgress implements AutoCloseable {
  private final FedStage stage;
  private final Monitor monitor;
  private final Map<String, String> metadata;
  private final Set<String> warned = new HashSet<>();
  private long updates;
  private long passes;
  private boolean whole = true;

  TrainingInProgress(FedStage stage, Monitor monitor, Map<String, String> metadata) {
    this.stage = stage;
    this.monitor = monitor;
    this.metadata = metadata;
  }

  /**
   * Does one update on these rows, of which there may be at most {@code batch}.
   *
   * @throws BadInputException for rows that do not fit, which leave the training as it was
   * @throws LcdException if training diverges, which ends it
   * @throws CancellationException if the monitor has cancelled or the thread is interrupted; in the
   *     middle of a long update, that ends the training too
   */
  public void update(DataSet rows) {
    requireWhole();
    update(rows.metadata(), stage.batch(rows, updates));
  }

  /**
   * Goes once over any number of rows, in a random order and in batches, and fails as {@link
   * #update} does. Passes over the rows on which the training began give the bits of as many epochs
   * of {@link Training#run}.
   */
  public void pass(DataSet rows) {
    requireWhole();
    List<Batch> batches = stage.batches(rows, passes, updates);
    passes++;
    Map<String, String> preparation = rows.metadata();
    for (int done = 0; done < batches.size(); done++) {
      update(preparation, batches.get(done));
      monitor.progress("training", done + 1, batches.size());
    }
  }

  private void update(Map<String, String> preparation, Batch batch) {
    if (monitor.shouldStop()) {
      throw new CancellationException("Stopped after update %d.".formatted(updates));
    }
    stage.warnings(preparation, updates).stream()
        .filter(warned::add)
        .forEach(message -> monitor.warning("unplanned-batch", message));
    whole = false;
    stage.learner().update(batch, stage.learner().plannedUpdates());
    whole = true;
    updates++;
  }

  public void update(float[][] rows) {
    update(DataSet.of(rows));
  }

  /** The updates so far. */
  public long updates() {
    return updates;
  }

  /**
   * The batches into which {@link Training#run} cuts its rows in an epoch, from 1. Feeding them in
   * order, epoch after epoch, gives that run's bits.
   */
  public List<DataSet> batchesOfEpoch(int epoch) {
    if (epoch < 1) {
      throw new BadInputException("Epochs count from 1, so there is no epoch %d.".formatted(epoch));
    }
    long perEpoch = stage.epochs().updatesPerEpoch();
    return LongStream.range((epoch - 1) * perEpoch, epoch * perEpoch)
        .mapToObj(update -> stage.epochs().batch(update).rows())
        .toList();
  }

  /** A copy of the model as it is now. Its record of the data is that of the rows it began on. */
  public Model model() {
    requireWhole();
    stage.learner().warning().ifPresent(message -> monitor.warning("coarse-weights", message));
    return stage.record().apply(stage.learner().model()).withMetadata(metadata);
  }

  private void requireWhole() {
    if (!whole) {
      throw new LcdException(
          "Update %d failed half way, which ended this training; start another from a model that you took earlier."
              .formatted(updates + 1));
    }
  }

  /** Ends the helper threads. Another update would start them again. */
  @Override
  public void close() {
    stage.team().close();
  }
}
