package io.leancd.api.spi;

/**
 * The engine's vectorised arithmetic for one block of chains in one direction, from which samplers
 * are built. It counts the work that it does, and serves one thread at a time. Only the engine
 * implements this.
 *
 * <p>Sums are in quanta; no sum over distinct inputs overflows. Arrays with a number for each
 * output are {@link States#padded padded}.
 */
public interface Projection {
  RoundedWeights weights();

  /** The most chains that a half step is given. */
  int capacity();

  /** This block's running counts in this direction. */
  Work work();

  /** A row of sums for each chain. */
  default int[][] newSums() {
    return new int[capacity()][States.padded(weights().outputs())];
  }

  /** A row of inputs for each chain. */
  default float[][] newInputs() {
    return new float[capacity()][States.padded(weights().outputs())];
  }

  /** Overwrites the sums of binary states, visiting every weight for every chain. */
  void denseSums(States states, int[][] sums);

  /** Overwrites at least each chain's chosen sums, visiting all of their weights. */
  void denseSums(States states, long[][] chosen, int[][] sums);

  /** For each chain, adds the weight rows of one set of inputs and subtracts those of another. */
  void addRows(int chains, long[][] added, long[][] subtracted, int[][] sums);

  /** Adds and subtracts weight rows in just the chosen sums of one chain. */
  void addRows(long[] added, long[] subtracted, long[] chosen, int[] sums);

  /**
   * Whether adding whole rows to a chain is faster than finding some of its sums one by one.
   *
   * @param dense the outputs that would each take a dense sum
   * @param partial the outputs that would each take the weights of {@code flips} inputs
   */
  boolean prefersRows(int rows, int dense, int partial, int flips);

  /** Overwrites the inputs from real states: float products, added in the order of the inputs. */
  void product(States states, float[][] inputs);

  /** Overwrites at least each chain's chosen inputs, with the bits of the whole product. */
  void product(States states, long[][] chosen, float[][] inputs);

  /** Applies {@link RoundedWeights#input} to one chain's sums. */
  void toInputs(int[] sums, float[] inputs);

  /** Sets in {@code on} just the outputs whose sum, as an input, exceeds its threshold. */
  void exceed(int[] sums, float[] thresholds, long[] on);

  /** Sets in {@code on} just the outputs whose input exceeds its threshold. */
  void exceed(float[] inputs, float[] thresholds, long[] on);
}
