package io.leancd.core.internal.likelihood;

import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.units.ChainStates;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.HiddenLayer;
import io.leancd.core.internal.units.VisibleLayer;

/**
 * Lower bounds on the mass {@code Σ exp(−E)} around an RBM's states, and so on Z. For one thread.
 *
 * <p>With A the log-partition of the visible layer, {@code Z = Σ_h exp(b·h + A(Wh))}. A is convex,
 * so for independent hidden units with any means μ, {@code log Z ≥ H(μ) + b·μ + A(Wμ)}, less the
 * mean of any potential. That is tight where the hidden units are frozen, as they are in a mode
 * that chains cannot leave or find.
 */
public final class MassBound {
  private final Parameters parameters;
  private final VisibleLayer visible;
  private final HiddenLayer hidden;
  private final Field visibleField;
  private final Field hiddenField;
  private final float[] means;
  private final float[] downward;

  /** Keeps the live parameters. */
  public MassBound(Parameters parameters) {
    this.parameters = parameters;
    visible = VisibleLayer.of(parameters.visible());
    hidden = parameters.hiddenLayer();
    visibleField = new Field(1, parameters.visibleBias());
    hiddenField = new Field(parameters.coupling(), parameters.hiddenBias());
    means = new float[parameters.hiddenBias().length];
    downward = new float[parameters.visibleBias().length];
  }

  /** The bound at {@code μ = E[h | v]}, given v's hidden inputs. */
  public double around(float[] inputs) {
    hidden.mean(inputs, hiddenField, 0, means);
    double entropyAndBias = hidden.logPartition(inputs, hiddenField, 0);
    for (int unit = 0; unit < parameters.hiddenSize(); unit++) {
      entropyAndBias -= (double) parameters.coupling() * means[unit] * inputs[unit];
    }
    return entropyAndBias + visibleSummedOut();
  }

  /** The log of one binary hidden state's own mass. */
  double of(States hiddenStates, int chain) {
    ChainStates.write(hiddenStates, chain, means);
    return VisibleLayer.of(parameters.hidden())
            .logWeight(hiddenStates, chain, parameters.hiddenBias())
        + visibleSummedOut();
  }

  private double visibleSummedOut() {
    parameters.visibleInputs(means, downward);
    return visible.logPartition(downward, visibleField, 0);
  }
}
