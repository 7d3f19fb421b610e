package io.leancd.core.internal.run;

import com.google.common.collect.Maps;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Units;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.rows.CheckedData;
import io.leancd.core.internal.rows.Copies;
import io.leancd.core.internal.rows.Epochs;
import io.leancd.core.internal.rows.Feed;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.train.Learner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A run's only stage, for a caller that brings the batches.
 *
 * @param preparation the metadata of the rows on which it began
 * @param record adds the record of its origin to a model
 */
public record FedStage(
    Learner learner,
    Epochs epochs,
    Feed planned,
    Units visible,
    ThreadTeam team,
    Map<String, String> preparation,
    UnaryOperator<Model> record) {
  /** What the caller should know of a batch with this metadata. */
  public List<String> warnings(Map<String, String> given, long update) {
    List<String> warnings = new ArrayList<>();
    Maps.difference(preparation, given)
        .entriesDiffering()
        .keySet()
        .forEach(
            key ->
                warnings.add(
                    "A batch's %s is not that of the rows on which the training began."
                        .formatted(key)));
    if (update >= learner.plannedUpdates() && learner.finalShare() != 1) {
      warnings.add(
          "The rate was planned to fall over %d updates, and stays at its last value for the others; plan more `epochs`, or choose `step-size=constant`."
              .formatted(learner.plannedUpdates()));
    }
    return warnings;
  }

  /** Checks a caller's rows. A weighted row counts as its copies. */
  public Batch batch(DataSet given, long update) {
    Feed rows = checked(given);
    if (rows.epochRows() > epochs.capacity()) {
      throw new BadInputException(
          "The batch counts as %d rows, but 'batch' is %d; cut it up, or start with a larger `batch`."
              .formatted(rows.epochRows(), epochs.capacity()));
    }
    return rows.batch(Copies.inOrder(rows, update), update);
  }

  /** The same for any number of rows, which are cut as those of an epoch are. */
  public List<Batch> batches(DataSet given, long epoch, long firstUpdate) {
    return epochs.batchesOf(checked(given), epoch, firstUpdate);
  }

  private Feed checked(DataSet given) {
    Feed rows = Feed.of(CheckedData.of(Gaps.widened(given, visible), visible), visible);
    if (rows.isReal() && !planned.isReal()) {
      throw new BadInputException(
          "The training began on rows of only 0 and 1, but this batch has other cells; begin on"
              + " rows that have some too.");
    }
    return rows;
  }
}
