package io.leancd.core.internal.likelihood;

import io.leancd.api.DataSet;
import io.leancd.core.Estimate;
import io.leancd.core.internal.engine.EngineContext;
import io.leancd.core.internal.engine.Parameters;
import java.util.Arrays;
import java.util.Optional;

/** The distribution of one RBM, on its parameters as they are when a method is called. */
public record RbmDensity(Parameters parameters, EngineContext context) implements Density {
  @Override
  public LogWeights logWeights(DataSet rows, Sweep sweep) {
    return LogWeights.exact(
        Arrays.stream(FreeEnergy.ofRows(parameters, rows, sweep)).map(f -> -f).toArray());
  }

  @Override
  public Estimate logZ(Optional<DataSet> rows, Sweep sweep) {
    boolean small = Enumeration.isPossible(parameters.visible(), parameters.hiddenSize());
    return switch (context
        .settings()
        .find(LikelihoodSettings.METHOD)
        .orElse(small ? "exact" : "ais")) {
      case "exact" -> exact(sweep);
      case "ais" -> new RbmAnnealing(parameters, context, rows, sweep).forward();
      default -> new RbmAnnealing(parameters, context, rows, sweep).reverse();
    };
  }

  private Estimate exact(Sweep sweep) {
    Enumeration states = new Enumeration(parameters);
    return Figure.exact(
        states.logZ(sweep),
        "Exact sum over the 2^%d states of the %s layer."
            .formatted(states.units(), states.isOverHidden() ? "hidden" : "visible"));
  }

  @Override
  public boolean isBound() {
    return false;
  }
}
