package io.leancd.pdp.internal;

import io.leancd.api.Setting;
import io.leancd.api.spi.PluginContext;
import io.leancd.api.spi.Sampler;
import io.leancd.api.spi.Sampling;
import io.leancd.api.spi.States;
import io.leancd.api.spi.SummingHalfStep;
import java.util.List;

/** Finds every input exactly, from as few weight rows as it can. */
public final class PdpSampler implements Sampler {
  static final Setting<Boolean> REUSE =
      Setting.flag(
              "pdp.reuse",
              "Update the last step's sums by the flipped units; if false, only skip zeros")
          .orElse(true)
          .neutral();

  @Override
  public String name() {
    return "pdp";
  }

  @Override
  public String summary() {
    return "Partial dot product: adds and subtracts the weight rows of the units that flipped.";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(REUSE);
  }

  @Override
  public Sampling start(PluginContext context) {
    boolean reuse = context.settings().get(REUSE);
    return projection -> {
      PartialSums partial = new PartialSums(projection, reuse);
      return new SummingHalfStep(projection) {
        @Override
        protected void sum(States states, int[][] sums) {
          partial.sum(states, sums);
        }
      };
    };
  }
}
