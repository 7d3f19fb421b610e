package io.leancd.datasets.internal.format;

import java.io.Closeable;
import java.io.IOException;

/** An array's numbers, in the order in which its file holds them. */
interface Elements extends Closeable {
  /** Overwrites all of {@code into} with the next numbers. */
  void read(double[] into) throws IOException;
}
