package io.leancd.bounds.internal;

import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.CostModel;
import io.leancd.api.spi.Guard;
import io.leancd.api.spi.PluginContext;
import io.leancd.api.spi.Sampler;
import io.leancd.api.spi.Sampling;
import io.leancd.api.spi.SharedBounds;

/** Decides what units it can by their bounds, and gives each of the others its full dense sum. */
public final class BoundSampler implements Sampler {
  @Override
  public String name() {
    return "bound";
  }

  @Override
  public String summary() {
    return "Sums only the units that bounds on their input leave open, where that saves time.";
  }

  @Override
  public Sampling start(PluginContext context) {
    SharedBounds bounds = new SharedBounds(context);
    CostModel.Costs costs = Guard.costs(context);
    boolean always = context.settings().get(TrainingSettings.VERIFY);
    return projection -> new BoundStep(projection, bounds, costs, always);
  }
}
