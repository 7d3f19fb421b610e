package io.leancd.core.internal.engine;

import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.BoundProvider;
import io.leancd.api.spi.PluginContext;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Sampler;
import io.leancd.api.spi.Sampling;
import io.leancd.core.internal.kernel.Kernels;
import java.util.Optional;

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
    Sampling sampling = new GuardedSampling(sampler, this);
    return new Machine(
        parameters,
        settings.get(TrainingSettings.VERIFY) ? new VerifiedSampling(sampling, this) : sampling);
  }

  /** The provider that the settings name. Only the default may be missing, with its module. */
  public static Optional<BoundProvider> boundProvider(Settings settings, Plugins plugins) {
    String name = settings.get(TrainingSettings.BOUND);
    return TrainingSettings.BOUND.defaultValue().equals(Optional.of(name))
        ? plugins.find(BoundProvider.class, name)
        : Optional.of(plugins.named(BoundProvider.class, name));
  }
}
