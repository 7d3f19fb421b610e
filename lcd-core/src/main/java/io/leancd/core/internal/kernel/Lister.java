package io.leancd.core.internal.kernel;

/** Turns a set of rows into the list that {@link SumKernels#addRows} takes. */
interface Lister {
  /**
   * Lists from {@code at} where the rows of some words of a bit set start, the first word's first
   * being at {@link SumKernels#LEAD}. It may overwrite eight places past the end.
   *
   * @return the end of the list
   */
  int list(long[] bits, int firstWord, int words, int stride, char[] starts, int at);
}
