package io.leancd.api.spi;

/**
 * The weights of one direction as all samplers read them: whole multiples of a power of two, so
 * that a sum over binary states is the same in any order. All threads share them; they change only
 * while no half step runs. Only the engine implements this.
 */
public interface RoundedWeights {
  /** The units of the layer whose states are given. */
  int inputs();

  /** The units of the layer that is sampled. */
  int outputs();

  /** Changes whenever the weights do. */
  long version();

  /** The power of two of which each weight is a multiple. */
  float quantum();

  /** Copies the weights from one input to every output, in quanta. Each is within ±32767. */
  void copyRow(int input, int[] into);

  /** Copies the weights from every input to one output, in quanta. */
  void copyColumn(int output, int[] into);

  /** The input that a sum in quanta stands for. A greater sum never gives a smaller input. */
  default float input(int sum) {
    return (float) sum * quantum();
  }
}
