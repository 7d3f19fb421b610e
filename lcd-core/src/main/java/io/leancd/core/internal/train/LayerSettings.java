package io.leancd.core.internal.train;

import io.leancd.api.Settings;

/** Keys of the form {@code layers.N.KEY} override {@code KEY} for a stack's layer N, from 0. */
public final class LayerSettings {
  private LayerSettings() {}

  /** Such as "layers.0": the prefix of a layer's keys, and the name of its stage of training. */
  public static String prefix(int layer) {
    return "layers." + layer;
  }

  /** The settings in force for one layer. */
  public static Settings of(Settings settings, int layer) {
    return shared(settings).overriddenBy(settings.under(prefix(layer)));
  }

  /** The settings without any layer's own. */
  public static Settings shared(Settings settings) {
    return settings.filter(key -> !key.startsWith("layers."));
  }
}
