package io.leancd.cli.internal.root;

import com.google.common.base.Splitter;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;
import io.leancd.cli.internal.LcdCommand;
import io.leancd.cli.internal.run.RunConfig;
import io.leancd.cli.internal.train.TrainCommand;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * What to do about an option that a command lacks, where that is better known than by its spelling.
 */
final class OptionAdvice {
  private OptionAdvice() {}

  static String describe(ParameterException usage) {
    String help = "see '" + usage.getCommandLine().getCommandSpec().qualifiedName() + " --help'.";
    if (usage instanceof UnmatchedArgumentException unmatched) {
      Optional<String> elsewhere =
          of(unmatched.getUnmatched().get(0), usage.getCommandLine().getCommandName());
      if (elsewhere.isPresent() && usage.getCommandLine().getParent() != null) {
        return "Unknown option '%s'; %s"
            .formatted(unmatched.getUnmatched().get(0), elsewhere.get());
      }
      String kind =
          unmatched.isUnknownOption()
              ? "Unknown option"
              : usage.getCommandLine().getParent() == null
                  ? "Unknown command"
                  : "Unexpected argument";
      String guess =
          unmatched.getSuggestions().stream()
              .findFirst()
              .map("did you mean '%s'? If not, "::formatted)
              .orElse("");
      return "%s '%s'; %s%s".formatted(kind, unmatched.getUnmatched().get(0), guess, help);
    }
    return usage.getMessage() + "; " + help;
  }

  /** The key that does its work here, or else the commands that have it. */
  private static Optional<String> of(String typed, String command) {
    if (!typed.startsWith("--")) {
      return Optional.empty();
    }
    String option = Splitter.on('=').splitToList(typed).get(0);
    List<String> owners =
        RootCommand.commands().stream()
            .filter(other -> other.has(option))
            .map(LcdCommand::name)
            .toList();
    Optional<String> whose =
        Optional.of(owners)
            .filter(names -> !names.isEmpty())
            .map(names -> "it belongs to lcd " + String.join(", ", names) + ".");
    if (!command.equals("train")) {
      return whose;
    }
    List<Setting<?>> known = RunConfig.known(Plugins.installed());
    List<String> keys = known.stream().map(Setting::key).toList();
    Optional<String> key =
        RootCommand.commands().stream()
            .flatMap(other -> other.flags().stream())
            .filter(flag -> flag.name().equals(option))
            .map(flag -> flag.setting().key())
            .filter(keys::contains)
            .findFirst();
    if (whose.isPresent()) {
      return whose.map(
          words ->
              words + key.map(" For the same here, give --set %s=VALUE."::formatted).orElse(""));
    }
    return Settings.nearestKey(option.substring(2), known)
        .map(
            near ->
                "did you mean %s? If not, see 'lcd train --help'."
                    .formatted(
                        new TrainCommand()
                            .flags().stream()
                                .filter(flag -> flag.setting().key().equals(near))
                                .map(flag -> "'" + flag.name() + "'")
                                .findFirst()
                                .orElse("'--set " + near + "=VALUE'")));
  }
}
