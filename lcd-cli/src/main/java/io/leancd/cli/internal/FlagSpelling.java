package io.leancd.cli.internal;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Puts the settings and calls that a library's message names into the words of the command line.
 *
 * @param flags those to choose from, the first for a key winning
 */
public record FlagSpelling(Supplier<List<Flag>> flags) {
  private static final Pattern SETTING = Pattern.compile("`([a-z][a-z.-]*)(?:=([^`]+))?`");
  private static final Pattern CALL = Pattern.compile("`([\\w.]+)\\(([\\w-]*)\\)`");
  private static final Map<String, String> COMMANDS =
      Map.of(
          "knownSettings",
          "'lcd plugins --settings'",
          "Model.of",
          "'lcd import'",
          "Check.judge",
          "'lcd check'",
          "Evaluation.logLikelihood",
          "'lcd evaluate'",
          "Inference.impute",
          "'lcd impute'",
          "DataWriter.inTrainingLayout",
          "--like-training",
          "Reference.find",
          "--reference",
          "NamedSets.fetch",
          "lcd datasets fetch $2");

  /** Whatever else is in back quotes, as in a user's text, stays as it is. */
  public String of(String message) {
    String withCommands =
        CALL.matcher(message).replaceAll(call -> COMMANDS.getOrDefault(call.group(1), "$0"));
    return SETTING
        .matcher(withCommands)
        .replaceAll(named -> Matcher.quoteReplacement(spell(named)));
  }

  private String spell(MatchResult named) {
    String value = named.group(2);
    return flags.get().stream()
        .filter(flag -> flag.setting().key().equals(named.group(1)))
        .findFirst()
        .map(
            flag -> {
              boolean toggle = flag.label().isEmpty();
              return value == null || (toggle && value.equals("true"))
                  ? flag.name()
                  : flag.name() + (toggle ? "=" : " ") + value;
            })
        .orElse(named.group());
  }
}
