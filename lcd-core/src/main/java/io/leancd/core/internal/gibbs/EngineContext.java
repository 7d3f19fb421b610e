package io.leancd.core.internal.gibbs;

import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.BoundProvider;
import io.leancd.api.spi.Cluster;
import io.leancd.api.spi.PluginContext;
import io.leancd.api.spi.Plugins;
import io.leancd.core.internal.kernel.Kernels;
import java.util.Optional;

/** What plugins are told, and the cluster that shares the work, if one does. */
public record EngineContext(Settings settings, Plugins plugins, Optional<Cluster> cluster)
    implements PluginContext {
  public EngineContext(Settings settings, Plugins plugins) {
    this(settings, plugins, Optional.empty());
  }

  @Override
  public int lanes() {
    return Kernels.lanes();
  }

  /** The same plugins under other settings. */
  public EngineContext with(Settings other) {
    return new EngineContext(other, plugins, cluster);
  }

  public EngineContext with(Plugins others) {
    return new EngineContext(settings, others, cluster);
  }

  public EngineContext with(Cluster workers) {
    return new EngineContext(settings, plugins, Optional.of(workers));
  }

  /** The provider that the settings name. Only the default may be missing, with its module. */
  public static Optional<BoundProvider> boundProvider(Settings settings, Plugins plugins) {
    String name = settings.get(TrainingSettings.BOUND);
    return TrainingSettings.BOUND.defaultValue().equals(Optional.of(name))
        ? plugins.find(BoundProvider.class, name)
        : Optional.of(plugins.named(BoundProvider.class, name));
  }
}
