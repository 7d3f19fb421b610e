package io.leancd.bounds.internal;

import io.leancd.api.spi.FilteringHalfStep;
import io.leancd.api.spi.PluginContext;
import io.leancd.api.spi.Sampler;
import io.leancd.api.spi.Sampling;
import io.leancd.api.spi.SharedBounds;
import io.leancd.api.spi.States;

/** Decides what units it can by their bounds, and gives each of the others its full dense sum. */
public final class BoundSampler implements Sampler {
  @Override
  public String name() {
    return "bound";
  }

  @Override
  public String summary() {
    return "Sums only the units whose threshold lies between the bounds of their input.";
  }

  @Override
  public Sampling start(PluginContext context) {
    SharedBounds bounds = new SharedBounds(context);
    return projection ->
        new FilteringHalfStep(projection, bounds) {
          @Override
          protected void sum(States states, int[][] sums) {
            projection.denseSums(states, sums);
          }

          @Override
          protected void sumOpen(States states, long[][] open, int[][] sums) {
            projection.denseSums(states, open, sums);
          }
        };
  }
}
