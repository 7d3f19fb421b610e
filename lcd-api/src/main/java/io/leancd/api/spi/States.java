package io.leancd.api.spi;

import io.leancd.api.Bits;
import java.util.Objects;

/** One layer's states in a block of chains: bit sets, or real numbers. */
public final class States {
  private final int units;
  private final boolean real;
  private final long[][] bits;
  private final float[][] values;
  private int chains;

  private States(int capacity, int units, boolean real) {
    this.units = units;
    this.real = real;
    this.bits = new long[real ? 0 : capacity][Bits.words(units)];
    this.values = new float[real ? capacity : 0][padded(units)];
    this.chains = capacity;
  }

  /** Binary or one-hot states, all zero. */
  public static States binary(int chains, int units) {
    return new States(chains, units, false);
  }

  /** Real-valued states, all zero. */
  public static States real(int chains, int units) {
    return new States(chains, units, true);
  }

  /** The length of an array with a number for each unit: kernels work on whole groups of 32. */
  public static int padded(int units) {
    return (units + 31) & -32;
  }

  public int chains() {
    return chains;
  }

  /** Uses only the first chains from now on, up to as many as the block was made with. */
  public void resize(int chains) {
    Objects.checkIndex(chains, Math.max(bits.length, values.length) + 1);
    this.chains = chains;
  }

  public int units() {
    return units;
  }

  public boolean isReal() {
    return real;
  }

  /** The live bit set of each chain (see {@link Bits}); no rows if the states are real. */
  public long[][] bits() {
    return bits;
  }

  /** The live, padded values of each chain; no rows if the states are binary. */
  public float[][] values() {
    return values;
  }
}
