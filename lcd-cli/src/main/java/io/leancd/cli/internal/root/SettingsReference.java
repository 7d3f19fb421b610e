package io.leancd.cli.internal.root;

import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.spi.Plugins;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.LcdCommand;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.run.RunConfig;
import io.leancd.core.Evaluation;
import io.leancd.core.Inference;
import io.leancd.core.Training;
import io.leancd.datasets.DataLoader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every configuration key, described by the {@link Setting} that declares it. */
final class SettingsReference {
  private record Entry(
      String key,
      String flag,
      List<String> commands,
      String help,
      String values,
      String fallback,
      boolean neutral) {
    /** A flag that {@code lcd train} lacks comes after its commands. */
    String usage() {
      return flag.isEmpty() || commands.contains("train")
          ? flag
          : String.join(", ", commands) + " " + flag;
    }
  }

  private final List<LcdCommand> commands = RootCommand.commands();

  private final Map<String, List<Entry>> groups = new LinkedHashMap<>();
  private final Set<String> listed = new HashSet<>();

  SettingsReference(Plugins plugins) {
    List<Flag> allFlags = commands.stream().flatMap(command -> command.flags().stream()).toList();
    add("Training", Training.knownSettings(plugins), allFlags);
    add("Data", DataLoader.create(plugins, Monitor.SILENT).knownSettings(), allFlags);
    add("The run's folder and report", RunConfig.OWN, allFlags);
    add("Evaluation", Evaluation.knownSettings(), allFlags);
    add("Features, samples and imputation", Inference.knownSettings(plugins), allFlags);
    for (LcdCommand command : commands) {
      add("lcd " + command.name(), command.knownSettings(), command.flags());
    }
  }

  /** A key stands in the first group that has it. */
  private void add(String group, List<Setting<?>> settings, List<Flag> flags) {
    List<Entry> entries = new ArrayList<>();
    for (Setting<?> setting : settings) {
      if (!listed.add(setting.key())) {
        continue;
      }
      String flag =
          flags.stream()
              .filter(one -> one.setting().key().equals(setting.key()))
              .map(Flag::name)
              .findFirst()
              .orElse("");
      entries.add(
          new Entry(
              setting.key(),
              flag,
              commands.stream()
                  .filter(
                      command ->
                          command.flags().stream()
                              .anyMatch(
                                  one ->
                                      one.name().equals(flag)
                                          && one.setting().key().equals(setting.key())))
                  .map(LcdCommand::name)
                  .toList(),
              setting.help(),
              setting.expected(),
              Text.of(setting.defaultValue().orElse(null)),
              !setting.affectsModel()));
    }
    if (!entries.isEmpty()) {
      groups.put(group, entries);
    }
  }

  Result toResult(boolean markdown) {
    List<Map<String, Object>> rows = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    groups.forEach(
        (group, entries) -> {
          entries.forEach(entry -> rows.add(row(group, entry)));
          text.append(text.isEmpty() ? "" : "\n")
              .append(markdown ? table(group, entries) : list(group, entries));
        });
    return new Result().put("settings", rows).asText(text.toString());
  }

  private static Map<String, Object> row(String group, Entry entry) {
    return new TreeMap<>(
        Map.of(
            "group",
            group,
            "key",
            entry.key(),
            "flag",
            entry.flag(),
            "commands",
            entry.commands(),
            "help",
            entry.help(),
            "values",
            entry.values(),
            "default",
            entry.fallback(),
            "neutral",
            entry.neutral()));
  }

  private static String list(String group, List<Entry> entries) {
    StringBuilder text = new StringBuilder(group + ":\n");
    for (Entry entry : entries) {
      text.append("  ")
          .append(entry.key())
          .append(entry.fallback().isEmpty() ? "" : " = " + entry.fallback())
          .append(entry.flag().isEmpty() ? "" : "  (" + entry.usage() + ")")
          .append("\n      ")
          .append(entry.help())
          .append(". Takes ")
          .append(entry.values())
          .append(".\n");
    }
    return text.toString();
  }

  private static String table(String group, List<Entry> entries) {
    StringBuilder text =
        new StringBuilder(
            "## "
                + group
                + "\n\n| Key | Flag | Default | Meaning | Values |\n|---|---|---|---|---|\n");
    for (Entry entry : entries) {
      text.append(
          Stream.of(
                  code(entry.key()) + (entry.neutral() ? " †" : ""),
                  code(entry.usage()),
                  code(entry.fallback()),
                  entry.help(),
                  entry.values())
              .map(cell -> cell.replace("|", "\\|"))
              .collect(Collectors.joining(" | ", "| ", " |\n")));
    }
    return text.toString();
  }

  private static String code(String text) {
    return text.isEmpty() ? "" : "`" + text + "`";
  }
}
