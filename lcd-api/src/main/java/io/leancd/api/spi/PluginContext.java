package io.leancd.api.spi;

import io.leancd.api.Settings;

/** What the engine tells a plugin about the job that it serves. Only the engine implements it. */
public interface PluginContext {
  Settings settings();

  Plugins plugins();

  /** The 32-bit lanes that the kernels work on at once; 1 on the scalar path. */
  int lanes();
}
