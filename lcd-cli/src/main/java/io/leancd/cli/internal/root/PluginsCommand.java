package io.leancd.cli.internal.root;

import io.leancd.api.spi.Plugin;
import io.leancd.api.spi.Plugins;
import io.leancd.cli.internal.LcdCommand;
import io.leancd.cli.internal.Result;
import io.leancd.core.Lcd;
import io.leancd.datasets.spi.DataFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code lcd plugins}. */
@Command(name = "plugins", description = "List the installed plugins, or every setting.")
final class PluginsCommand extends LcdCommand {
  @Option(
      names = "--settings",
      description = "List every configuration key, with its values and default.")
  private boolean listSettings;

  @Option(names = "--markdown", description = "With --settings, print Markdown tables.")
  private boolean markdown;

  @Override
  protected Result run() {
    refuseSettings();
    if (listSettings) {
      return new SettingsReference(plugins()).toResult(markdown);
    }
    List<Class<? extends Plugin>> points = new ArrayList<>(Lcd.extensionPoints());
    points.add(DataFormat.class);
    Result result = new Result();
    for (Class<? extends Plugin> point : points) {
      result.put(
          Plugins.kind(point).replace(' ', '_'),
          plugins().all(point).stream().map(PluginsCommand::describe).toList());
    }
    return result;
  }

  private static Map<String, Object> describe(Plugin plugin) {
    return new TreeMap<>(Map.of("name", plugin.name(), "summary", plugin.summary()));
  }
}
