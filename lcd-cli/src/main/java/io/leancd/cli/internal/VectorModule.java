package io.leancd.cli.internal;

/**
 * Adds the Vector API to the running JVM. {@code --add-modules} would do, but it starts every
 * command with a warning that has no switch. The jar's manifest exports the JDK's own loader to us,
 * the one that its agents use.
 */
final class VectorModule {
  private VectorModule() {}

  /** Call it before the engine chooses its kernels. */
  static void load() {
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, "jdk.incubator.vector");
    } catch (ReflectiveOperationException unavailable) {
      // Either the module is there already, or the engine goes scalar and says how to add it.
    }
  }
}
