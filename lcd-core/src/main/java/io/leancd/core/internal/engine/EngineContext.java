package io.leancd.core.internal.engine;

import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.PluginContext;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Sampler;
import io.leancd.core.internal.kernel.Kernels;

/** What plugins are told, and the place from which samplers are started. */
public record EngineContext(Settings settings, Plugins plugins) implements PluginContext {
  @Override
  public int lanes() {
    return Kernels.lanes();
  }

  /** The same plugins under other settings. */
  public EngineContext with(Settings other) {
    return new EngineContext(other, plugins);
  }

  /** A machine on the given parameters, with the sampler that the settings name. */
  public Machine machine(Parameters parameters) {
    Sampler sampler = plugins.named(Sampler.class, settings.get(TrainingSettings.SAMPLER));
    return new Machine(parameters, sampler.start(this));
  }
}
