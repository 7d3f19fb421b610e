package io.leancd.core.internal.gradient;

import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Chains;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.likelihood.MassBound;
import io.leancd.core.internal.statistics.SampleStatistics;
import io.leancd.core.internal.units.ChainStates;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.HiddenLayer;
import io.leancd.core.internal.units.HiddenMoments;
import org.jspecify.annotations.Nullable;

/** A block of chains in training. Its hidden inputs are found once for all that need them. */
final class ChainBlock {
  private final Chains chains;
  private final Field untempered;
  private final HiddenMoments moments;
  private float @Nullable [][] inputs;

  ChainBlock(Machine machine, int capacity) {
    chains = new Chains(machine, capacity);
    untempered = new Field(machine.upwardGain(), machine.parameters().hiddenBias());
    moments = machine.parameters().newMoments();
  }

  Chains chains() {
    return chains;
  }

  /** The hidden inputs from the visible states. */
  float[][] inputs() {
    if (inputs == null) {
      inputs = chains.hiddenInputs(chains.visible());
    }
    return inputs;
  }

  /**
   * Says that the visible states or the weights have changed, with the new inputs if they are
   * known.
   */
  void changed(float @Nullable [][] known) {
    inputs = known;
  }

  void drawHidden(long key) {
    if (inputs == null) {
      chains.drawHidden(key);
    } else {
      chains.drawHidden(inputs, key);
    }
  }

  /** Exchanges visible states, by way of a spare chain. */
  void swap(int chain, ChainBlock other, int otherChain, States spare) {
    ChainStates.copy(chains.visible(), chain, spare, 0);
    ChainStates.copy(other.chains.visible(), otherChain, chains.visible(), chain);
    ChainStates.copy(spare, 0, other.chains.visible(), otherChain);
    if (inputs == null || other.inputs == null) {
      changed(null);
      other.changed(null);
    } else {
      float[] own = inputs[chain];
      inputs[chain] = other.inputs[otherChain];
      other.inputs[otherChain] = own;
    }
  }

  void copy(int chain, ChainBlock from, int fromChain) {
    ChainStates.copy(from.chains.visible(), fromChain, chains.visible(), chain);
    if (inputs == null || from.inputs == null) {
      changed(null);
    } else {
      System.arraycopy(from.inputs[fromChain], 0, inputs[chain], 0, inputs[chain].length);
    }
  }

  /** Records visible states with E[h | v]. */
  void record(States visible, float[][] hiddenInputs, SampleStatistics into) {
    for (int chain = 0; chain < visible.chains(); chain++) {
      into.record(visible, chain, chains.first(), moments(hiddenInputs, chain));
    }
  }

  /** One chain's, valid until the next call. */
  HiddenMoments moments(float[][] hiddenInputs, int chain) {
    return moments.given(hiddenInputs[chain], untempered, chain);
  }

  /**
   * Writes the chains' free energies under a machine, at their numbers. If an input is doubled,
   * these have the slope that the visible layer's draws follow.
   */
  void freeEnergies(Machine machine, float[][] hiddenInputs, float temperature, double[] out) {
    Parameters parameters = machine.parameters();
    Field field = new Field(machine.upwardGain(), parameters.hiddenBias());
    field.setTemperature(temperature);
    HiddenLayer hidden = parameters.hiddenLayer();
    double share = machine.downwardGain() * parameters.coupling() / machine.upwardGain();
    for (int chain = 0; chain < chains.size(); chain++) {
      out[chains.first() + chain] =
          -chains.visibleLayer().logWeight(chains.visible(), chain, parameters.visibleBias())
                  / temperature
              - share * hidden.logPartition(hiddenInputs[chain], field, chain);
    }
  }

  /** Writes each chain's {@link MassBound}, at its number. */
  void logMasses(Parameters parameters, double[] out) {
    MassBound bound = new MassBound(parameters);
    for (int chain = 0; chain < chains.size(); chain++) {
      out[chains.first() + chain] = bound.around(inputs()[chain]);
    }
  }
}
