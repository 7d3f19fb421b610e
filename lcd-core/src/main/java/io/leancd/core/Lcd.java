package io.leancd.core;

import io.leancd.api.spi.Plugin;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.plan.RunSettings;
import io.leancd.core.internal.run.Release;
import java.util.List;

/** Facts about this installation. */
public final class Lcd {
  private Lcd() {}

  /** The release, or "development" when run from classes outside a jar. */
  public static String version() {
    return Release.version();
  }

  /** The kernels in use, such as "vector-256" or "scalar". All give the same bits. */
  public static String backend() {
    return Kernels.backend();
  }

  /** The interfaces under which the engine looks for plugins. */
  public static List<Class<? extends Plugin>> extensionPoints() {
    return RunSettings.EXTENSION_POINTS;
  }
}
