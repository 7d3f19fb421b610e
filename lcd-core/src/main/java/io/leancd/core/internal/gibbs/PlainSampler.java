package io.leancd.core.internal.gibbs;

import io.leancd.api.spi.PluginContext;
import io.leancd.api.spi.Projection;
import io.leancd.api.spi.Sampler;
import io.leancd.api.spi.Sampling;
import io.leancd.api.spi.States;
import io.leancd.api.spi.SummingHalfStep;

/** Algorithm 1 of the LCD paper: every unit's full dense sum at every step, zeros included. */
public final class PlainSampler implements Sampler {
  @Override
  public String name() {
    return "plain";
  }

  @Override
  public String summary() {
    return "Every unit's full dense sum at every step: the baseline.";
  }

  @Override
  public Sampling start(PluginContext context) {
    return DenseStep::new;
  }

  private static final class DenseStep extends SummingHalfStep {
    private final Projection projection;

    DenseStep(Projection projection) {
      super(projection);
      this.projection = projection;
    }

    @Override
    protected void sum(States states, int[][] sums) {
      projection.denseSums(states, sums);
    }
  }
}
