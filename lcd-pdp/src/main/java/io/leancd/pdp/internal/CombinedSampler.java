package io.leancd.pdp.internal;

import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.CostModel;
import io.leancd.api.spi.Guard;
import io.leancd.api.spi.PluginContext;
import io.leancd.api.spi.Sampler;
import io.leancd.api.spi.Sampling;
import io.leancd.api.spi.SharedBounds;

/** Section 3.3 of the paper: bounds or the partial dot product, chosen anew at each half step. */
public final class CombinedSampler implements Sampler {
  @Override
  public String name() {
    return "combined";
  }

  @Override
  public String summary() {
    return "At each step, bounds or the partial dot product, whichever the cost model prefers.";
  }

  @Override
  public Sampling start(PluginContext context) {
    SharedBounds bounds = new SharedBounds(context);
    CostModel.Costs costs = Guard.costs(context);
    boolean isWeightSum = context.settings().get(TrainingSettings.BOUND).equals("weight-sum");
    return projection -> new CombinedStep(projection, bounds, costs, isWeightSum);
  }
}
