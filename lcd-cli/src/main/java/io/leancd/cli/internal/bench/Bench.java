package io.leancd.cli.internal.bench;

import io.leancd.api.DataSet;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;
import io.leancd.datasets.DataLoader;
import io.leancd.datasets.NamedSets;
import java.util.Map;

/** What a {@link Suite} is given. */
public record Bench(Settings settings, Plugins plugins, Monitor monitor) {
  public static final Setting<Boolean> QUICK =
      Setting.flag("bench.quick", "Cut every experiment short, to take a few minutes in all")
          .orElse(false);

  public static final Setting<String> FOLDER =
      Setting.text("bench.data", "The folder of the named data sets, in place of the usual one");

  public NamedSets sets() {
    return NamedSets.from(
        settings.find(FOLDER).map(folder -> Map.of("LCD_DATA", folder)).orElseGet(System::getenv));
  }

  /** The training rows of the file or named set that the settings choose. */
  public DataSet load(Settings reading) {
    return DataLoader.create(plugins, Monitor.SILENT)
        .withNamedSets(sets())
        .forTraining(reading)
        .training();
  }

  public boolean isQuick() {
    return settings.get(QUICK);
  }
}
