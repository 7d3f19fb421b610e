package io.leancd.core.internal.infer;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.model.Generation;
import io.leancd.core.internal.units.ChainStates;
import io.leancd.core.internal.units.HiddenLayer;
import java.util.stream.Stream;

/** The visible means for rows of a hidden layer's states or means. */
public final class Reconstructions {
  private Reconstructions() {}

  public static Stream<float[]> of(InferenceJob job, DataSet features, int layer) {
    Units hidden = job.model().layers().get(layer).hidden();
    check(features, job.prepared().hiddenLayer(layer));
    return new RowByRow(
            job,
            "reconstructing",
            features.rows(),
            capacity -> {
              Generation generation = job.prepared().generation(layer, capacity);
              States states = States.real(capacity, hidden.size());
              float[] own = new float[job.visible().size()];
              return (first, count, results) -> {
                ChainStates.readRows(features, first, count, states);
                States means = generation.visibleMeans(states);
                for (int row = 0; row < count; row++) {
                  ChainStates.write(means, row, own);
                  results.accept(own, first + row);
                }
              };
            })
        .stream();
  }

  private static void check(DataSet features, HiddenLayer layer) {
    Units hidden = layer.units();
    if (features.columns() != hidden.size() || features.rows() == 0) {
      throw new BadInputException(
          "The features are %d x %d, but the layer has %d hidden units; give rows with a cell for each."
              .formatted(features.rows(), features.columns(), hidden.size()));
    }
    float[] cells = new float[hidden.size()];
    for (int row = 0; row < features.rows(); row++) {
      features.copyValues(row, cells);
      for (int unit = 0; unit < cells.length; unit++) {
        if (!layer.spans(cells[unit])) {
          throw new BadInputException(
              "Row %d, column %d of the features is %s; give %s."
                  .formatted(row + 1, unit + 1, cells[unit], layer.span()));
        }
      }
    }
  }
}
