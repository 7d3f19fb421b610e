package io.leancd.api.spi;

import io.leancd.api.Settings;
import io.leancd.api.Units;

/** An RBM that is to be trained, alone or in a stack. Only the engine implements this. */
public interface LayerPlan {
  /** Those in force for this layer. */
  Settings settings();

  Units visible();

  /** The setting {@code hidden-type} says more of continuous ones. */
  Units hidden();

  /** An exact sum visits the states of this many binary units: those of the smaller such layer. */
  int enumerableUnits();

  /**
   * Whether one direction's input counts twice, as in the pretraining of a deep Boltzmann machine's
   * outer layers. The Gibbs steps then belong to no energy: there are no exact statistics, and free
   * energies are only near to what the chains sample.
   */
  boolean isDoubled();
}
