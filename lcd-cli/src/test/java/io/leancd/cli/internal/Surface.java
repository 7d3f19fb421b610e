package io.leancd.cli.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import io.leancd.cli.internal.root.RootCommand;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** What scripts can rely on, a fact a line: commands, flags, keys, plugins and JSON fields. */
final class Surface {
  private final Path folder;
  private final SortedSet<String> facts = new TreeSet<>();

  private Surface(Path folder) {
    this.folder = folder;
  }

  /** Runs every command in an empty folder, to see its fields. */
  static SortedSet<String> of(Path folder) throws IOException {
    Surface surface = new Surface(folder);
    surface.addFlags();
    surface.addKeysAndPlugins();
    surface.addFieldsOfData();
    surface.addFieldsOfModels();
    surface.addFieldsOfBenchmarks();
    return surface.facts;
  }

  private void addFlags() {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    CommandLine root =
        RootCommand.completeCommandLine(new Terminal(nowhere, nowhere, false, new Cancellation()));
    addFlags("lcd", root, List.of());
    root.getSubcommands()
        .forEach((name, line) -> addFlags(name, line, line.<LcdCommand>getCommand().flags()));
  }

  private void addFlags(String command, CommandLine line, List<Flag> shortForKeys) {
    facts.add("command " + command);
    for (OptionSpec option : line.getCommandSpec().options()) {
      for (String name : option.names()) {
        String key =
            shortForKeys.stream()
                .filter(flag -> flag.name().equals(name))
                .map(flag -> " sets " + flag.setting().key())
                .findFirst()
                .orElse("");
        facts.add(
            "flag " + command + " " + name + (option.arity().min() > 0 ? " VALUE" : "") + key);
      }
    }
  }

  private void addKeysAndPlugins() {
    for (JsonNode setting : run("plugins", "--settings").get("settings")) {
      String key = setting.get("key").asText();
      facts.add("key " + key);
      String values = setting.get("values").asText().replaceFirst(", or several.*", "");
      if (values.startsWith("one of ")) {
        Splitter.on(", ")
            .split(values.substring("one of ".length()))
            .forEach(choice -> facts.add("choice " + key + " " + choice));
      }
    }
    for (Map.Entry<String, JsonNode> kind : run("plugins").properties()) {
      kind.getValue()
          .findValuesAsText("name")
          .forEach(name -> facts.add("plugin " + kind.getKey() + " " + name));
    }
  }

  private void addFieldsOfData() throws IOException {
    run("completion");
    run("datasets");
    run(
        "inspect",
        Files.writeString(folder.resolve("mixed.csv"), "a,b,c\n1,x,0.5\n2,y,?\n3,x,1\n"));
    run("inspect", Fixtures.twoPatterns(folder), "--image", "2x3");
    Path arrays = Fixtures.CASES.resolve("one-huge-weight.npz");
    run("inspect", arrays);
    run("import", arrays, "--out", folder.resolve("imported.safetensors"));
  }

  private void addFieldsOfModels() throws IOException {
    Path data = Fixtures.twoPatterns(folder);
    Path row = Files.writeString(folder.resolve("row.csv"), "a,b,c,d,e,f\n1,1,1,0,0,0\n");
    Path out = folder.resolve("out.csv");
    Map<String, String> kinds =
        Map.of(
            "binary",
            // The default of 0.1 by its name, as a model records only its own trainer's settings.
            "--hidden=4 --trainer=renewed",
            "gaussian",
            "--hidden=4 --visible=gaussian",
            "dbn",
            "--hidden=4,2 --trainer=dbn");
    for (Map.Entry<String, String> kind : kinds.entrySet()) {
      Path run = folder.resolve(kind.getKey());
      String options =
          kind.getValue()
              + " --epochs=1 --set=monitor.likelihood-every=1 --set=early-stopping.patience=1";
      run(
          Stream.concat(
                  Stream.of("train", "--data", data, "--validation", data, "--out", run),
                  Splitter.on(' ').splitToStream(options))
              .toArray());
      for (String line : Files.readAllLines(run.resolve("metrics.jsonl"))) {
        addFields("metrics.jsonl ", new ObjectMapper().readTree(line));
      }
      run("inspect", run);
      run("evaluate", run, "--data", data, "--method", "ais", "--runs", 10, "--temperatures", 1);
      addFields(
          "model.logz.json ", new ObjectMapper().readTree(run.resolve("model.logz.json").toFile()));
      run("score", run, "--data", data, "--reference", row, "--out", out)
          .get("columns")
          .forEach(column -> facts.add("column score " + column.asText()));
      run("transform", run, "--data", data, "--out", out);
    }
    for (String kind : List.of("binary", "gaussian")) {
      run("evaluate", folder.resolve(kind), "--data", data, "--method", "pseudo");
    }
    run("sample", folder.resolve("binary"), "--count", 1, "--out", out);
    run("impute", folder.resolve("binary"), "--data", row, "--out", out);
    run(
        "report",
        folder.resolve("binary"),
        folder.resolve("dbn"),
        "--out",
        folder.resolve("both.html"));
  }

  private void addFieldsOfBenchmarks() throws IOException {
    Fixtures.tinyMnist(folder);
    String page = "--out=" + folder.resolve("bench.html");
    run(
        "bench",
        "--quick",
        page,
        "--set=bench.data=" + folder,
        "--set=bench.seconds=0.002",
        "--set=bench.sets=mnist,gaussian-mnist,micro-norb",
        "--set=bench.k=10",
        "--set=bench.figure-epochs=1");
    run(
        "bench",
        "line-search",
        page,
        "--set=bench.data=" + folder.resolve("none"),
        "--set=bench.seeds=1",
        "--set=bench.ml-steps=1");
  }

  private JsonNode run(Object... args) {
    JsonNode result =
        Outcome.lcd(Stream.concat(Arrays.stream(args), Stream.of("--json")).toArray()).json();
    addFields("field " + args[0] + " ", result);
    return result;
  }

  private void addFields(String path, JsonNode node) {
    if (node.isValueNode()) {
      facts.add(path + " " + node.getNodeType().name().toLowerCase(Locale.ROOT));
    } else if (node.isArray()) {
      node.forEach(item -> addFields(path + "[]", item));
    } else {
      node.properties().forEach(field -> addFields(path + "." + field.getKey(), field.getValue()));
    }
  }
}
