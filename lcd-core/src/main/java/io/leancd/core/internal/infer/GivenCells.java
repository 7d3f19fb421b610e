package io.leancd.core.internal.infer;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.likelihood.Conditional;
import io.leancd.core.internal.rows.CheckedData;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Samples with some cells given. Under an RBM the other cells have an RBM of their own, which is
 * sampled as any is: exactly, by tempering, or until it has mixed.
 */
public final class GivenCells {
  private GivenCells() {}

  /** A checked copy of a row in which NaN is a cell to draw. */
  public static float[] checked(float[] given, Units units) {
    DataSet row = Gaps.widened(DataSet.of(given), units);
    CheckedData.requireFit(row, VisibleLayer.of(units));
    float[] cells = Gaps.cells(row, 0);
    if (!Gaps.in(cells)) {
      throw new BadInputException(
          "Every cell is given, so there is nothing to draw; leave some out.");
    }
    return cells;
  }

  /**
   * The model of the cells that are not given. A stack has none, nor has a model that was fitted to
   * short chains.
   */
  public static Optional<Model> modelOf(Model model, float[] cells) {
    if (model.layers().size() > 1 || model.fittedSteps().isPresent()) {
      return Optional.empty();
    }
    UnaryOperator<Rbm> rest = rbm -> Conditional.of(Parameters.of(rbm), cells).parameters().toRbm();
    return Optional.of(
        Model.of(rest.apply(model.bottom()))
            .withLadder(model.ladder().stream().map(rest).toList()));
  }
}
