package io.leancd.cli.internal.describe;

import io.leancd.api.BadInputException;
import io.leancd.cli.internal.LcdCommand;
import io.leancd.cli.internal.Result;
import io.leancd.datasets.NamedSets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code lcd datasets}. */
@Command(name = "datasets", description = "List the named data sets, or fetch some.")
public final class DatasetsCommand extends LcdCommand {
  @Parameters(
      paramLabel = "fetch NAME",
      description = "Check these sets, and download what is lacking.")
  private List<String> words = new ArrayList<>();

  @Override
  protected Result run() {
    refuseSettings();
    NamedSets sets = NamedSets.from(System.getenv());
    List<String> names = sets.names();
    if (words.size() > 1 && words.get(0).equals("fetch")) {
      names = words.subList(1, words.size());
      names.forEach(name -> sets.fetch(name, monitor()));
    } else if (!words.isEmpty() && !words.equals(List.of("list"))) {
      throw new BadInputException(
          "Give 'lcd datasets' alone, or with 'fetch' and some of: "
              + String.join(", ", names)
              + ".");
    }
    Map<String, Object> found = new LinkedHashMap<>();
    StringBuilder text = new StringBuilder("In " + sets.folder() + ":\n");
    for (String name : names) {
      boolean present = sets.isPresent(name);
      found.put(
          name,
          new TreeMap<>(
              Map.of(
                  "present", present, "parts", sets.parts(name), "summary", sets.summary(name))));
      text.append(
          "%-11s %-8s %s; parts: %s\n"
              .formatted(
                  name,
                  present ? "present" : "absent",
                  sets.summary(name),
                  String.join(", ", sets.parts(name))));
    }
    return new Result().put("folder", sets.folder()).put("datasets", found).asText(text.toString());
  }
}
