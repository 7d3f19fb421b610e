package io.leancd.core.internal.likelihood;

import io.leancd.core.internal.gibbs.Chains;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.kernel.LogSum;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/**
 * Looks for mass where chains from the data and annealing never go. Short chains from random hidden
 * states fall into whatever modes there are, and the mass that they find is a certain part of Z.
 */
final class ModeProbe {
  private static final int CHAINS = 256;
  private static final int STEPS = 12;

  private ModeProbe() {}

  /** A number that log Z is not below. It depends on the parameters alone. */
  static double floor(Machine machine) {
    long key = Address.of(0, Purpose.PROBE, 0);
    Chains chains = new Chains(machine, CHAINS);
    chains.scatter(Address.with(key, -1));
    for (int step = 0; step < STEPS; step++) {
      machine.sampling().review();
      chains.drawHidden(Address.with(key, 2L * step));
      chains.drawVisible(Address.with(key, 2L * step + 1));
    }
    MassBound bound = new MassBound(machine.parameters());
    float[][] inputs = chains.hiddenInputs(chains.visible());
    // A continuous state has no mass of its own, but the visible one below it has.
    boolean hiddenAreBits = chains.hiddenLayer().isFreeBits();
    FreeEnergy energy = new FreeEnergy(machine.parameters());
    Set<BitSet> seen = new HashSet<>();
    LogSum ofStates = new LogSum();
    double widest = Double.NEGATIVE_INFINITY;
    for (int chain = 0; chain < CHAINS; chain++) {
      widest = Math.max(widest, bound.around(inputs[chain]));
      if (seen.add(
          BitSet.valueOf((hiddenAreBits ? chains.hidden() : chains.visible()).bits()[chain]))) {
        ofStates.add(
            hiddenAreBits
                ? bound.of(chains.hidden(), chain)
                : -energy.given(chains.visible(), chain).value());
      }
    }
    return Math.max(widest, ofStates.value());
  }
}
