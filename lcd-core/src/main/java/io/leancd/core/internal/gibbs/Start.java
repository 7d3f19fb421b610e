package io.leancd.core.internal.gibbs;

import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.UnitHash;
import io.leancd.core.internal.random.Address;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/**
 * Where chains begin: at the known cells of a row, and at noise where it has NaN.
 *
 * @param rowOfChain the row of each chain, by the chain's number
 * @param holdable the units that stay fixed if they are known; empty if none does
 * @param guesses by the chain's number, cells that stand in for the noise
 */
public record Start(
    DataSet rows,
    IntUnaryOperator rowOfChain,
    Optional<long[]> holdable,
    Optional<IntFunction<float[]>> guesses) {
  public Start(DataSet rows, IntUnaryOperator rowOfChain, Optional<long[]> holdable) {
    this(rows, rowOfChain, holdable, Optional.empty());
  }

  /** Overwrites a block's noise. A binary unit's value between 0 and 1 is drawn once a chain. */
  public void apply(Chains chains, long key) {
    States states = chains.visible();
    float[] cells = new float[states.units()];
    long[] held = new long[Bits.words(cells.length)];
    for (int chain = 0; chain < chains.size(); chain++) {
      int number = chains.first() + chain;
      long chainKey = Address.with(key, number);
      rows.copyValues(rowOfChain.applyAsInt(number), cells);
      Arrays.fill(held, 0);
      float[] guess = guesses.isPresent() ? guesses.get().apply(number) : cells;
      for (int unit = 0; unit < cells.length; unit++) {
        boolean known = !Float.isNaN(cells[unit]);
        float cell = known ? cells[unit] : guess[unit];
        if (Float.isNaN(cell)) {
          continue;
        }
        if (states.isReal()) {
          states.values()[chain][unit] = cell;
        } else if (UnitHash.uniform(chainKey, unit) < cell) {
          Bits.set(states.bits()[chain], unit);
        } else {
          states.bits()[chain][unit / Long.SIZE] &= ~(1L << unit);
        }
        if (known && holdable.isPresent() && Bits.get(holdable.get(), unit)) {
          Bits.set(held, unit);
        }
      }
      if (holdable.isPresent()) {
        chains.clamp().hold(states, chain, held);
      }
    }
  }
}
