package io.leancd.cli.internal.use;

import static io.leancd.cli.internal.Outcome.lcd;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.cli.internal.Outcome;
import io.leancd.core.ModelFiles;
import io.leancd.core.Training;
import io.leancd.datasets.DataLoader;
import io.leancd.datasets.TrainingData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Files for the commands that use a model, in a test's own folder. */
record Scratch(Path folder) {
  Path path(String name) {
    return folder.resolve(name);
  }

  Path write(String name, String... lines) throws IOException {
    return Files.write(path(name), List.of(lines));
  }

  Path save(Rbm rbm) {
    ModelFiles.save(Model.of(rbm), path("model.safetensors"));
    return path("model.safetensors");
  }

  /** A small model with the preprocessing that {@code lcd train} would store for this file. */
  Path train(Path data, Map<String, ?> settings) {
    Settings given = Settings.of(settings).with("data.path", data.toString());
    TrainingData loaded = DataLoader.create().forTraining(given);
    Model model =
        Training.on(loaded.training())
            .set("hidden", 3)
            .set("epochs", 30)
            .settings(given.filter(key -> !key.startsWith("data.")))
            .metadata(loaded.preprocessing().toMetadata())
            .run();
    ModelFiles.save(model, path("model.safetensors"));
    return path("model.safetensors");
  }

  /** Runs a command with {@code --out} last, and returns the lines that it wrote. */
  List<String> lines(String out, Object... args) throws IOException {
    run(out, args).succeeded();
    return Files.readAllLines(path(out));
  }

  Outcome run(String out, Object... args) {
    return lcd(Stream.concat(Arrays.stream(args), Stream.of("--out", path(out))).toArray());
  }

  /** A named column of a table whose cells hold no commas. */
  static List<String> column(List<String> lines, String name) {
    Splitter commas = Splitter.on(',');
    List<String> header = commas.splitToList(lines.get(0));
    assertThat(header).contains(name);
    return lines.stream()
        .skip(1)
        .map(line -> commas.splitToList(line).get(header.indexOf(name)))
        .toList();
  }

  static double[] numbers(List<String> lines, String name) {
    return column(lines, name).stream().mapToDouble(Double::parseDouble).toArray();
  }
}
