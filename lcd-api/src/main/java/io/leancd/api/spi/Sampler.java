package io.leancd.api.spi;

/**
 * A way to do half a Gibbs step. Samplers differ in the work that they skip, never in the result:
 * the engine makes the draws, and each unit's input is one exact number.
 */
public interface Sampler extends Plugin {
  /** Begins work on one weight matrix. */
  Sampling start(PluginContext context);
}
