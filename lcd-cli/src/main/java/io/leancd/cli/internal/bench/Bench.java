package io.leancd.cli.internal.bench;

import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;

/** What a {@link Suite} is given. */
public record Bench(Settings settings, Plugins plugins, Monitor monitor) {
  static final Setting<Boolean> QUICK =
      Setting.flag("bench.quick", "Cut every experiment short, to take a few minutes in all")
          .orElse(false);

  public boolean isQuick() {
    return settings.get(QUICK);
  }
}
