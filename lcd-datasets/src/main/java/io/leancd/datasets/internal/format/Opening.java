package io.leancd.datasets.internal.format;

import java.io.Closeable;
import java.io.IOException;

/** Hands an open resource to the reader that will close it, or closes it if that fails. */
final class Opening {
  interface Step<R, T> {
    T apply(R resource) throws IOException;
  }

  private Opening() {}

  static <R extends Closeable, T> T with(R resource, Step<R, T> step) throws IOException {
    try {
      return step.apply(resource);
    } catch (IOException | RuntimeException e) {
      resource.close();
      throw e;
    }
  }
}
