package io.leancd.core.internal.run;

import java.lang.module.ModuleDescriptor;
import java.util.Optional;

/** Which release this is. */
public final class Release {
  private Release() {}

  /** A module has its version in its descriptor, and a jar on the class path in its manifest. */
  public static String version() {
    return Optional.ofNullable(Release.class.getModule().getDescriptor())
        .flatMap(ModuleDescriptor::rawVersion)
        .or(() -> Optional.ofNullable(Release.class.getPackage().getImplementationVersion()))
        .orElse("development");
  }
}
