package io.leancd.core.internal.likelihood;

import com.google.common.primitives.Doubles;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.core.internal.gibbs.Chains;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.threads.Sweep;
import io.leancd.core.internal.units.ChainStates;
import java.util.Arrays;

/**
 * Independent samples of an RBM with a small layer, from the probabilities of all that layer's
 * states.
 */
public final class ExactDraws {
  private static final int MOST_UNITS = 22;

  private final boolean overHidden;
  private final double[] cumulative;

  public ExactDraws(Parameters parameters, Sweep sweep) {
    if (Parameters.enumerableUnits(parameters.visible(), parameters.hidden()) > MOST_UNITS) {
      throw new BadInputException(
          "Exact draws need a binary layer of at most %d units, but the model has %s visible and %d %s hidden ones; use `sample.method=tempering`."
              .formatted(
                  MOST_UNITS,
                  parameters.visible(),
                  parameters.hiddenSize(),
                  parameters.hiddenType()));
    }
    Enumeration states = new Enumeration(parameters);
    overHidden = states.isOverHidden();
    double[] logWeights = new double[1 << states.units()];
    sweep.run(
        "exact probabilities",
        states.chunks(),
        states.cyclesPerChunk(),
        () -> {
          Enumeration.Walker walker = states.walker();
          return chunk ->
              walker.walk(chunk, (state, inputs, logWeight) -> logWeights[state] = logWeight);
        });
    double largest = Doubles.max(logWeights);
    double sum = 0;
    for (int state = 0; state < logWeights.length; state++) {
      sum += StrictMath.exp(logWeights[state] - largest);
      logWeights[state] = sum;
    }
    cumulative = logWeights;
  }

  /** The samples numbered from {@code first}, by a machine on the same parameters. */
  public DataSet draw(Machine machine, int first, int count, long key) {
    Chains chains = new Chains(machine, count);
    chains.place(first, count);
    for (int chain = 0; chain < count; chain++) {
      double place =
          (Address.with(Address.with(key, 0), first + chain) >>> 11)
              * 0x1p-53
              * cumulative[cumulative.length - 1];
      int state =
          Math.min(cumulative.length - 1, Math.abs(Arrays.binarySearch(cumulative, place) + 1));
      (overHidden ? chains.hidden() : chains.visible()).bits()[chain][0] = state;
    }
    if (overHidden) {
      chains.drawVisible(Address.with(key, 1));
    }
    return ChainStates.rows(chains.visible());
  }
}
