package io.leancd.cli.internal;

import io.leancd.api.BadInputException;
import io.leancd.api.LcdException;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/**
 * What every command has: the common options, its settings, plugins and monitor, and the printing
 * of its result. A command extends this, carries picocli's {@code @Command}, and is listed in the
 * root command.
 */
@Command(sortOptions = false, abbreviateSynopsis = true)
@SuppressWarnings("NullAway.Init") // picocli fills the fields
public abstract class LcdCommand implements Callable<Integer> {
  /** In the help, the common options follow the command's own. */
  public static final int LAST = 1000;

  /** What the root command gives the others. */
  public interface Parent {
    Terminal terminal();

    FlagSpelling spelling();
  }

  @Spec private CommandSpec spec;
  @ParentCommand private Parent root;

  @Option(
      order = LAST,
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "Give any setting; may be repeated.")
  private List<String> assignments = new ArrayList<>();

  @Option(
      order = LAST,
      names = "--plugins",
      paramLabel = "DIR",
      description = "Load the plugin jars in this folder.")
  private List<Path> pluginFolders = new ArrayList<>();

  @Option(order = LAST, names = "--json", description = "Print the result as one JSON object.")
  private boolean json;

  @Option(
      order = LAST,
      names = {"-q", "--quiet"},
      description = "Print no progress or notes, only warnings and errors.")
  private boolean quiet;

  private @Nullable ConsoleMonitor monitor;
  private @Nullable Plugins plugins;

  /** Does the work. Throw {@link BadInputException} or {@link LcdException} to fail. */
  protected abstract Result run();

  /**
   * The options that are short for configuration keys. Their values arrive in {@link #settings}.
   */
  public List<Flag> flags() {
    return List.of();
  }

  /** Every key that the command reads, for {@code lcd plugins --settings} and the manual. */
  public List<Setting<?>> knownSettings() {
    return flags().stream().<Setting<?>>map(Flag::setting).toList();
  }

  public final String name() {
    return getClass().getAnnotation(Command.class).name();
  }

  /** Whether the command takes an option, be it short for a key or not. */
  public final boolean has(String option) {
    return flags().stream().anyMatch(flag -> flag.name().equals(option))
        || CommandSpec.forAnnotatedObject(this).findOption(option) != null;
  }

  @Override
  public final Integer call() {
    VectorModule.load();
    Result result;
    try (ConsoleMonitor console =
        new ConsoleMonitor(terminal(), quiet, root.spelling(), System::nanoTime)) {
      monitor = console;
      result = run();
      result.warned(console.warnings());
    }
    terminal().out().print(json ? result.toJson() : result.toText());
    if (terminal().out().checkError()) {
      throw new LcdException(
          "Cannot write to standard output; check that it is open and has room.");
    }
    return 0;
  }

  /**
   * What the flags and {@code --set} gave. Whoever reads these refuses the keys it does not know.
   */
  protected final Settings settings() {
    Map<String, Object> given = new HashMap<>();
    for (Flag flag : flags()) {
      OptionSpec option = spec.commandLine().getParseResult().matchedOption(flag.name());
      if (option != null) {
        given.put(flag.setting().key(), option.getValue());
      }
    }
    for (String assignment : assignments) {
      int equals = assignment.indexOf('=');
      if (equals < 1) {
        throw new BadInputException(
            "--set needs KEY=VALUE, as in --set epochs=10, not '%s'.".formatted(assignment));
      }
      String key = assignment.substring(0, equals).strip();
      if (given.put(key, assignment.substring(equals + 1)) != null) {
        throw new BadInputException("Setting '%s' is given twice; keep one.".formatted(key));
      }
    }
    return Settings.of(given);
  }

  /** For a command that has no settings. */
  protected final void refuseSettings() {
    if (!settings().asMap().isEmpty()) {
      throw new BadInputException(
          "'%s' has no settings; remove --set.".formatted(spec.qualifiedName()));
    }
  }

  /** The installed plugins and those of {@code --plugins}. */
  protected final Plugins plugins() {
    if (plugins == null) {
      plugins = Plugins.withJarsIn(pluginFolders);
    }
    return plugins;
  }

  /** A library's words, with settings as the flags that give them. */
  protected final String spelled(String message) {
    return root.spelling().of(message);
  }

  protected final List<Path> pluginFolders() {
    return pluginFolders;
  }

  /** Shows progress and messages on standard error, and is cancelled by Ctrl-C. */
  protected final Monitor monitor() {
    return Objects.requireNonNull(monitor);
  }

  protected final Terminal terminal() {
    return root.terminal();
  }
}
