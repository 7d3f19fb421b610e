package io.leancd.core;

import io.leancd.api.spi.BoundProvider;
import io.leancd.api.spi.CostModel;
import io.leancd.api.spi.Plugin;
import io.leancd.api.spi.Sampler;
import io.leancd.api.spi.StepSizePolicy;
import io.leancd.api.spi.Trainer;
import io.leancd.core.internal.kernel.Kernels;
import java.util.List;
import java.util.Objects;

/** Facts about this installation. */
public final class Lcd {
  private Lcd() {}

  /** The release, or "development" when run from classes outside a jar. */
  public static String version() {
    return Objects.requireNonNullElse(
        Lcd.class.getPackage().getImplementationVersion(), "development");
  }

  /** The kernels in use, such as "vector-256" or "scalar". All give the same bits. */
  public static String backend() {
    return Kernels.backend();
  }

  /** The interfaces under which the engine looks for plugins. */
  public static List<Class<? extends Plugin>> extensionPoints() {
    return List.of(
        Trainer.class, Sampler.class, BoundProvider.class, CostModel.class, StepSizePolicy.class);
  }
}
