package io.leancd.api.spi;

/** The random thresholds of one half step, made on demand so that they stay in the cache. */
@FunctionalInterface
public interface Thresholds {
  /** One threshold for each unit, then padding. The array is valid until the next call. */
  float[] of(int chain);
}
