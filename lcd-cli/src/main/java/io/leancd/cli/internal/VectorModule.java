package io.leancd.cli.internal;

/**
 * Adds the Vector API to the running JVM. {@code --add-modules} would do, but it starts every
 * command with a warning that has no switch. The jar's manifest exports the JDK's own loader to us,
 * the one that its agents use.
 */
public final class VectorModule {
  private static final String NAME = "jdk.incubator.vector";

  private VectorModule() {}

  /** Call it before the engine chooses its kernels. */
  public static void load() {
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, NAME);
    } catch (ReflectiveOperationException unavailable) {
      // Either the module is there already, or the engine goes scalar and says how to add it.
    }
  }

  /**
   * Has the engine take its scalar path, which gives the same bits, unless the user has chosen.
   * Vector code is slow until it is compiled, a second that a tiny job never earns back.
   */
  public static void leaveUnused() {
    if (ModuleLayer.boot().findModule(NAME).isEmpty()) {
      System.getProperties().putIfAbsent("lcd.vector", "off");
    }
  }
}
