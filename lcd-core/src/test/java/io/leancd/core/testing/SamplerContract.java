package io.leancd.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.Bits;
import io.leancd.api.spi.HalfStep;
import io.leancd.api.spi.Projection;
import io.leancd.api.spi.Sampler;
import io.leancd.api.spi.Sampling;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.BlockProjection;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The tests that every {@link Sampler} must pass. */
public abstract class SamplerContract extends PluginContract<Sampler> {
  /** The shares of thresholds that lie at the input or one float below; the others are far off. */
  private static final double[] CLOSE_CALLS = {0, 0.01, 0.01, 0.05, 0.05, 1, 0.02, 0.3};

  protected SamplerContract() {
    super(Sampler.class);
  }

  /** Through near and far states, blocks that shrink and grow, and weights that change. */
  @Test
  public void everyHalfStepIsExact() {
    Trial.all()
        .forEach(
            trial -> {
              Sampling sampling = plugin().start(context());
              Projection projection = new BlockProjection(trial.weights, Trial.CHAINS);
              HalfStep step = sampling.open(projection);
              Random random = new Random(2);
              for (boolean real : new boolean[] {false, false, true, false}) {
                States states = trial.states(real);
                for (double close : CLOSE_CALLS) {
                  states.resize(random.nextInt(4) == 0 ? 3 : Trial.CHAINS);
                  checkDecisions(trial, step, states, close, random);
                  trial.nudge(states);
                }
                checkInputs(trial, step, states, projection.newInputs());
                trial.update();
                sampling.review();
              }
            });
  }

  private static void checkDecisions(
      Trial trial, HalfStep step, States states, double close, Random random) {
    int outputs = trial.weights.outputs();
    float[][] thresholds = new float[states.chains()][States.padded(outputs)];
    long[][] expected = new long[states.chains()][Bits.words(outputs)];
    long[][] on = new long[states.chains()][];
    for (int chain = 0; chain < states.chains(); chain++) {
      on[chain] = Bits.all(outputs);
      float[] inputs = trial.inputs(states, chain);
      for (int j = 0; j < outputs; j++) {
        boolean near = random.nextDouble() < close;
        if (random.nextBoolean()) {
          thresholds[chain][j] = near ? Math.nextDown(inputs[j]) : -Float.MAX_VALUE;
          Bits.set(expected[chain], j);
        } else {
          thresholds[chain][j] = near ? inputs[j] : Float.MAX_VALUE;
        }
      }
    }
    float[] reused = new float[States.padded(outputs)];
    step.decide(
        states,
        chain -> {
          System.arraycopy(thresholds[chain], 0, reused, 0, reused.length);
          return reused;
        },
        on);
    assertThat(on).as("units on, with %s", trial).isDeepEqualTo(expected);
  }

  private static void checkInputs(Trial trial, HalfStep step, States states, float[][] inputs) {
    step.inputs(states, inputs);
    for (int chain = 0; chain < states.chains(); chain++) {
      assertThat(Arrays.copyOf(inputs[chain], trial.weights.outputs()))
          .as("inputs, with %s", trial)
          .isEqualTo(trial.inputs(states, chain));
    }
  }

  @Test
  public void trainsToTheBitsOfPlain() {
    assertThat(training().set("sampler", plugin().name()).run().layers())
        .isEqualTo(training().set("sampler", "plain").run().layers());
  }
}
