package io.leancd.core.internal.run;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Units;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.rows.CheckedData;
import io.leancd.core.internal.rows.Copies;
import io.leancd.core.internal.rows.DataFeed;
import io.leancd.core.internal.rows.Epochs;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.train.Learner;
import java.util.function.UnaryOperator;

/**
 * A run's only stage, for a caller that brings the batches.
 *
 * @param record adds the record of its origin to a model
 */
public record FedStage(
    Learner learner,
    Epochs epochs,
    DataFeed planned,
    Units visible,
    ThreadTeam team,
    UnaryOperator<Model> record) {
  /** Checks a caller's rows. A weighted row counts as its copies. */
  public Batch batch(DataSet given, long update) {
    DataFeed rows = new DataFeed(CheckedData.of(given, visible));
    if (rows.epochRows() > epochs.capacity()) {
      throw new BadInputException(
          "The batch counts as %d rows, but 'batch' is %d; cut it up, or start with a larger `batch`."
              .formatted(rows.epochRows(), epochs.capacity()));
    }
    if (rows.isReal() && !planned.isReal()) {
      throw new BadInputException(
          "The training began on rows of only 0 and 1, but this batch has other cells; begin on"
              + " rows that have some too.");
    }
    return new Batch(rows.data(), Copies.inOrder(rows, update), update);
  }
}
