package io.leancd.core.internal.train;

import io.leancd.api.spi.States;
import io.leancd.core.internal.engine.Chains;
import io.leancd.core.internal.engine.Machine;
import java.util.Arrays;

/** A block of chains whose hidden probabilities go into statistics. */
final class RecordedChains {
  private final Chains chains;
  private final float[] probabilities;

  RecordedChains(Machine machine, int capacity) {
    chains = new Chains(machine, capacity);
    probabilities = new float[States.padded(machine.parameters().hiddenSize())];
  }

  Chains chains() {
    return chains;
  }

  /** Records the states with P(h | v), and returns the hidden inputs. */
  float[][] record(States visible, SampleStatistics into) {
    float[][] inputs = chains.hiddenInputs(visible);
    for (int chain = 0; chain < visible.chains(); chain++) {
      into.record(visible, chain, chains.first(), probabilities(inputs, chain));
    }
    return inputs;
  }

  /** One chain's P(h | v), padded with zeros and valid until the next call. */
  float[] probabilities(float[][] inputs, int chain) {
    chains.hiddenLayer().mean(inputs[chain], chains.hiddenField(), chain, probabilities);
    Arrays.fill(probabilities, chains.hidden().units(), probabilities.length, 0);
    return probabilities;
  }
}
