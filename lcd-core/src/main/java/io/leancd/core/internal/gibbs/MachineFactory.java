package io.leancd.core.internal.gibbs;

import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.PluginContext;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Sampler;
import io.leancd.api.spi.Sampling;
import jakarta.inject.Inject;

/** Puts parameters under a job's sampler. */
public final class MachineFactory {
  private final Sampler sampler;
  private final PluginContext context;
  private final boolean verify;

  @Inject
  public MachineFactory(Sampler sampler, PluginContext context) {
    this.sampler = sampler;
    this.context = context;
    this.verify = context.settings().get(TrainingSettings.VERIFY);
  }

  /** With the sampler that the settings name. */
  public static MachineFactory of(Settings settings, Plugins plugins) {
    return new MachineFactory(
        plugins.named(Sampler.class, settings.get(TrainingSettings.SAMPLER)),
        new EngineContext(settings, plugins));
  }

  public Machine on(Parameters parameters) {
    return on(parameters, new Weights(parameters));
  }

  /** With weights that are rounded already. Machines may share them while they do not change. */
  public Machine on(Parameters parameters, Weights rounded) {
    Sampling sampling = new GuardedSampling(sampler, context);
    return new Machine(
        parameters, rounded, verify ? new VerifiedSampling(sampling, context) : sampling);
  }
}
