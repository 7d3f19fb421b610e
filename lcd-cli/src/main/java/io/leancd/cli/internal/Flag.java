package io.leancd.cli.internal;

import io.leancd.api.Setting;
import io.leancd.api.TrainingSettings;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.OptionSpec;

/**
 * A command-line option that is short for a configuration key. The setting checks the value, and as
 * a rule supplies the help.
 *
 * @param label stands for the value in the help; empty for a flag that takes none and means true
 */
public record Flag(String name, String label, Setting<?> setting, String help) {
  public Flag(String name, String label, Setting<?> setting) {
    this(name, label, setting, setting.help());
  }

  public static final Flag SEED = new Flag("--seed", "N", TrainingSettings.SEED);
  public static final Flag THREADS = new Flag("--threads", "N", TrainingSettings.THREADS);
  private static final Flag SAMPLER = new Flag("--sampler", "NAME", TrainingSettings.SAMPLER);

  /** The flags of every command that runs the engine. */
  public static final List<Flag> ENGINE = List.of(SAMPLER, SEED, THREADS);

  /** A flag without a value. {@code --name=false} turns off what a file turned on. */
  public static Flag toggle(String name, Setting<Boolean> setting) {
    return new Flag(name, "", setting);
  }

  /** A flag for one of a library's keys, whose setting the library does not publish by name. */
  public static Flag among(List<Setting<?>> known, String name, String label, String key) {
    return new Flag(
        name,
        label,
        known.stream().filter(setting -> setting.key().equals(key)).findFirst().orElseThrow());
  }

  @SafeVarargs
  public static List<Flag> concat(List<Flag>... groups) {
    List<Flag> all = new ArrayList<>();
    for (List<Flag> group : groups) {
      all.addAll(group);
    }
    return all;
  }

  public OptionSpec toOption() {
    String text =
        help
            + setting
                .defaultValue()
                .filter(value -> !value.equals(false))
                .map(value -> " (default: " + Text.of(value) + ")")
                .orElse("");
    OptionSpec.Builder option = OptionSpec.builder(name).description(text.replace("%", "%%") + ".");
    return label.isEmpty()
        ? option.type(boolean.class).build()
        : option.type(String.class).paramLabel(label).build();
  }
}
