package io.leancd.core.internal.gibbs;

import io.leancd.api.Bits;
import io.leancd.api.LcdException;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.HalfStep;
import io.leancd.api.spi.PluginContext;
import io.leancd.api.spi.Projection;
import io.leancd.api.spi.Sampling;
import io.leancd.api.spi.States;
import io.leancd.api.spi.Thresholds;
import io.leancd.api.spi.Work;
import java.util.Arrays;
import java.util.Optional;

/** Runs {@code plain} beside a sampler, and stops at the first unit on which they differ. */
final class VerifiedSampling implements Sampling {
  private final Sampling sampling;
  private final PluginContext context;

  VerifiedSampling(Sampling sampling, PluginContext context) {
    this.sampling = sampling;
    this.context = context;
  }

  @Override
  public HalfStep open(Projection projection) {
    return new VerifiedStep(sampling.open(projection), projection);
  }

  @Override
  public void review() {
    sampling.review();
  }

  @Override
  public Optional<String> delegate() {
    return sampling.delegate();
  }

  private final class VerifiedStep implements HalfStep {
    private final HalfStep step;
    private final Work work;
    private final Weights.Direction weights;
    private final Projection apart;
    private final HalfStep plain;
    private final float[][] trueInputs;
    private final long[] trueOn;

    VerifiedStep(HalfStep step, Projection projection) {
      this.step = step;
      work = projection.work();
      weights = (Weights.Direction) projection.weights();
      // A projection of its own keeps the check out of the run's counts.
      apart = new BlockProjection(weights, projection.capacity());
      plain = new PlainSampler().start(context).open(apart);
      trueInputs = apart.newInputs();
      trueOn = new long[Bits.words(weights.outputs())];
    }

    @Override
    public void decide(States states, Thresholds thresholds, long[][] on) {
      plain.inputs(states, trueInputs);
      long bounded = work.get(Work.Count.BOUNDED);
      step.decide(states, thresholds, on);
      for (int chain = 0; chain < states.chains(); chain++) {
        float[] threshold = thresholds.of(chain);
        apart.exceed(trueInputs[chain], threshold, trueOn);
        int word = Arrays.mismatch(trueOn, on[chain]);
        if (word >= 0) {
          int unit = word * Long.SIZE + Long.numberOfTrailingZeros(trueOn[word] ^ on[chain][word]);
          String state = Bits.get(on[chain], unit) ? "on" : "off";
          throw difference(
              work.get(Work.Count.BOUNDED) > bounded,
              chain,
              unit,
              unit < weights.outputs()
                  ? "it is %s, but its input is %s and its threshold %s"
                      .formatted(state, trueInputs[chain][unit], threshold[unit])
                  : "it is on, but the layer has no such unit");
        }
      }
    }

    @Override
    public void inputs(States states, float[][] inputs) {
      plain.inputs(states, trueInputs);
      step.inputs(states, inputs);
      int outputs = weights.outputs();
      for (int chain = 0; chain < states.chains(); chain++) {
        int unit = Arrays.mismatch(trueInputs[chain], 0, outputs, inputs[chain], 0, outputs);
        if (unit >= 0) {
          throw difference(
              false,
              chain,
              unit,
              "its input is %s, not %s".formatted(trueInputs[chain][unit], inputs[chain][unit]));
        }
      }
    }

    private LcdException difference(boolean bounded, int chain, int unit, String how) {
      Settings settings = context.settings();
      return new LcdException(
          "The sampler '%s'%s differs from plain at %s unit %s (from 0) of a block's chain %s, after %s updates: %s. Tell its author, or choose another."
              .formatted(
                  delegate().orElse(settings.get(TrainingSettings.SAMPLER)),
                  bounded ? " with the bound '" + settings.get(TrainingSettings.BOUND) + "'" : "",
                  weights.isUpward() ? "hidden" : "visible",
                  unit,
                  chain,
                  weights.version() - 1,
                  how));
    }
  }
}
