package io.leancd.core.internal.infer;

import io.leancd.api.DataSet;
import io.leancd.core.internal.gibbs.Chains;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.RowMeans;
import io.leancd.core.internal.units.ChainStates;
import io.leancd.core.internal.units.Independent;
import java.util.ArrayList;
import java.util.List;

/**
 * Begins the chains of a row with gaps in the right clusters, which they could not reach by
 * themselves: at equilibrium states of the model, each as likely as it makes the row's known cells.
 */
final class Neighbourhoods {
  private static final int GROUPS = 4;

  private final DataSet states;
  private final List<Independent> givenHidden = new ArrayList<>();
  private final long key;

  Neighbourhoods(InferenceJob job, SamplingPlan.Starts starts) {
    states = starts.of(job, 0, GROUPS);
    key = Address.of(job.options().seed(), Purpose.IMPUTATION, 1);
    Chains chains = new Chains(job.bottom(), states.rows());
    ChainStates.readRows(states, 0, states.rows(), chains.visible());
    chains.drawHidden(Address.with(key, -1));
    for (float[] inputs : chains.visibleInputs()) {
      float[] fields = new float[inputs.length];
      chains.visibleLayer().biasGiven(inputs, chains.visibleField(), 0, fields);
      givenHidden.add(new Independent(job.visible(), fields));
    }
  }

  /**
   * For each of a row's chains, the cells at which its gaps begin. {@code number} decides the
   * draws.
   */
  DataSet guesses(float[] cells, int number, int chains) {
    double[] logWeights =
        givenHidden.stream().mapToDouble(columns -> columns.logProbabilityOfKnown(cells)).toArray();
    return states.select(RowMeans.systematic(logWeights, chains, Address.with(key, number)));
  }
}
