package io.leancd.core.internal.likelihood;

import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.kernel.LogSum;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.units.ChainStates;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.HiddenLayer;
import io.leancd.core.internal.units.VisibleLayer;
import org.apache.commons.math3.util.MathArrays;

/**
 * Annealed importance sampling of one row's gaps, on the master weights. It begins at mean field,
 * which the known cells have brought close, and so needs few steps.
 */
final class GapAnnealing implements Posterior.Term {
  private static final int RUNS = 16;
  private static final int STEPS = 24;

  private final Conditional rest;
  private final Parameters parameters;
  private final Conditional.Factorised base;
  private final VisibleLayer visible;
  private final HiddenLayer hidden;
  private final Field visibleField;
  private final Field hiddenField;
  private final States gaps;
  private final States hiddenStates;
  private final float[] upward;
  private final float[] downward;
  private final float[] hiddenRow;
  private long nextKey;

  GapAnnealing(Conditional rest) {
    this.rest = rest;
    parameters = rest.parameters();
    base = rest.meanField();
    visible = VisibleLayer.of(parameters.visible());
    hidden = parameters.hiddenLayer();
    gaps = visible.newStates(1);
    hiddenStates = hidden.newStates(1);
    upward = new float[parameters.hiddenBias().length];
    downward = new float[parameters.visibleBias().length];
    hiddenRow = new float[upward.length];
    visibleField = new Field(0, new float[downward.length]);
    hiddenField = new Field(0, new float[upward.length]);
  }

  /** Adds a term for each run. */
  void run(long key, Posterior posterior) {
    double start =
        rest.logWeightOfKnown()
            + visible.logPartition(base.visibleBias())
            + hidden.logPartition(base.hiddenBias())
            - StrictMath.log(RUNS);
    double[] logWeights = new double[RUNS];
    for (int run = 0; run < RUNS; run++) {
      logWeights[run] = start + climb(Address.with(key, run));
      posterior.add(logWeights[run], this);
    }
    double squares =
        StrictMath.exp(LogSum.of(MathArrays.scale(2, logWeights)) - 2 * LogSum.of(logWeights));
    posterior.setVariance(Math.max(Double.MIN_NORMAL, (RUNS * squares - 1) / (RUNS - 1)));
  }

  private double climb(long key) {
    goTo(0);
    double logWeight = 0;
    nextKey = Address.with(key, 2L * STEPS);
    for (int step = 0; step < STEPS; step++) {
      if (step > 0) {
        descend(Address.with(key, 2L * step));
      }
      visible.drawChain(downward, visibleField, Address.with(key, 2L * step + 1), gaps, 0);
      parameters.hiddenInputs(gaps, 0, upward);
      logWeight -= logWeight();
      goTo((step + 1f) / STEPS);
      logWeight += logWeight();
    }
    return logWeight;
  }

  /** Draws the hidden layer, and finds its inputs to the gaps. */
  private void descend(long key) {
    hidden.drawChain(upward, hiddenField, key, hiddenStates, 0);
    ChainStates.write(hiddenStates, 0, hiddenRow);
    parameters.visibleInputs(hiddenRow, downward);
  }

  private void goTo(float beta) {
    Annealing.blend(beta, base.visibleBias(), parameters.visibleBias(), visibleField.bias(0));
    Annealing.blend(beta, base.hiddenBias(), parameters.hiddenBias(), hiddenField.bias(0));
    visibleField.setGain(beta);
    hiddenField.setGain(beta * parameters.coupling());
  }

  private double logWeight() {
    return visible.logWeight(gaps, 0, visibleField.bias(0))
        + hidden.logPartition(upward, hiddenField, 0);
  }

  /** Given the hidden states of one more half step, they vary less than the draws do. */
  @Override
  public float[] visibleMeans() {
    descend(nextKey);
    float[] means = new float[downward.length];
    visible.mean(downward, visibleField, 0, means);
    return means;
  }

  @Override
  public float[] hiddenMeans() {
    hidden.mean(upward, hiddenField, 0, hiddenRow);
    return hiddenRow;
  }

  @Override
  public float[] draw(long key) {
    return ChainStates.row(gaps, 0);
  }
}
