package io.leancd.datasets.internal.load;

/** Turns a table's row into a model's, in place. */
interface Encoder {
  /**
   * Overwrites the row's cells with its units.
   *
   * @param address the row's place among those loaded, which decides any draws
   */
  void encode(float[] cells, int address);
}
