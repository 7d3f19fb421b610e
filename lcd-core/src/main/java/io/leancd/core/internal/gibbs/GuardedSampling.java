package io.leancd.core.internal.gibbs;

import io.leancd.api.spi.Guard;
import io.leancd.api.spi.HalfStep;
import io.leancd.api.spi.PluginContext;
import io.leancd.api.spi.Projection;
import io.leancd.api.spi.Sampler;
import io.leancd.api.spi.Sampling;
import io.leancd.api.spi.States;
import io.leancd.api.spi.Thresholds;
import java.util.Optional;

/** A sampler at work, whose failures bear its name. */
public final class GuardedSampling implements Sampling {
  private final Guard guard;
  private final Sampling sampling;

  public GuardedSampling(Sampler sampler, PluginContext context) {
    guard = new Guard(Sampler.class, sampler);
    sampling = guard.get(() -> sampler.start(context));
  }

  @Override
  public HalfStep open(Projection projection) {
    HalfStep step = guard.get(() -> sampling.open(projection));
    return new HalfStep() {
      @Override
      public void decide(States states, Thresholds thresholds, long[][] on) {
        try {
          step.decide(states, thresholds, on);
        } catch (RuntimeException | Error thrown) {
          throw guard.blame(thrown);
        }
      }

      @Override
      public void inputs(States states, float[][] inputs) {
        try {
          step.inputs(states, inputs);
        } catch (RuntimeException | Error thrown) {
          throw guard.blame(thrown);
        }
      }
    };
  }

  @Override
  public void review() {
    guard.run(sampling::review);
  }

  @Override
  public Optional<String> delegate() {
    return guard.get(sampling::delegate);
  }
}
