package io.leancd.cli.internal.use;

import io.leancd.api.Model;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.LcdCommand;
import io.leancd.cli.internal.ModelArgument;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.run.OutputFile;
import io.leancd.cli.internal.run.RunConfig;
import io.leancd.core.Inference;
import io.leancd.datasets.Data;
import io.leancd.datasets.DataLoader;
import io.leancd.datasets.DataWriter;
import io.leancd.datasets.TextColumn;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that reads a model and some data, and writes one file. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields
abstract class ModelCommand extends LcdCommand {
  static final String LIKE_TRAINING =
      "Write the training file's layout: its separator, header and leading columns.";

  @Mixin private ModelArgument modelArgument;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "F",
      description = "The file to write; its extension chooses the format.")
  private Path out;

  /** Does the work. {@code inference} has the command's settings, plugins and monitor. */
  abstract Result run(Model model, Inference inference);

  @Override
  protected final Result run() {
    new OutputFile(out).sparingTheRunOf(modelFile()).requireWritable();
    Model model = modelArgument.load();
    return run(model, inference(model));
  }

  final Inference inference(Model model) {
    return Inference.of(model)
        .settings(settings().filter(key -> !isDataKey(key)))
        .plugins(plugins())
        .monitor(monitor());
  }

  final Settings dataSettings() {
    return settings().filter(ModelCommand::isDataKey);
  }

  private static boolean isDataKey(String key) {
    return key.startsWith("data.");
  }

  /** Rows as the model sees them, from files that {@code --out} will leave alone. */
  final Data load(Model model, Settings data, boolean toBeFilled) {
    return load(toBeFilled ? loader()::forModelWithMissing : loader()::forModel, model, data);
  }

  /** The same, with the weights that the rows had in training. */
  final Data loadWeighted(Model model) {
    return load(loader()::forEvaluation, model, dataSettings());
  }

  final Data load(BiFunction<Model, Settings, Data> loading, Model model, Settings data) {
    Data rows = loading.apply(model, data);
    output().sparing(List.of(rows.file())).sparing(RunConfig.of(data, List.of()).dataFiles());
    return rows;
  }

  final DataLoader loader() {
    return DataLoader.create(plugins(), monitor());
  }

  final OutputFile output() {
    return new OutputFile(out);
  }

  final Path modelFile() {
    return modelArgument.file();
  }

  /** A writer of {@code --out}, which refuses a name that it cannot serve. */
  final DataWriter writer(boolean likeTraining) {
    return likeTraining ? DataWriter.inTrainingLayout(out) : DataWriter.to(out);
  }

  /** Rows for a writer, which are worked out as it asks for them. */
  static DataWriter.FloatRows inOrder(Stream<float[]> rows) {
    Iterator<float[]> rest = rows.iterator();
    return (row, into) -> {
      float[] next = rest.next();
      System.arraycopy(next, 0, into, 0, next.length);
    };
  }

  /** The rows' ids and labels, and then more text. */
  static List<TextColumn> beside(Data data, List<TextColumn> more) {
    return Stream.of(data.ids(), data.labels(), more).flatMap(List::stream).toList();
  }

  final Result written(int rows) {
    return new Result().put("out", out).put("rows", rows);
  }

  /** A flag for a key of {@link Inference}. */
  static Flag flag(String name, String label, String key) {
    return Flag.among(Inference.knownSettings(Plugins.installed()), name, label, key);
  }
}
