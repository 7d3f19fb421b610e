package io.leancd.cli.internal.use;

import com.google.common.collect.Maps;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.Plugins;
import io.leancd.cli.internal.DataFlags;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.LcdCommand;
import io.leancd.cli.internal.ModelArgument;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.Text;
import io.leancd.core.Check;
import io.leancd.core.ModelFiles;
import io.leancd.core.Verdict;
import io.leancd.datasets.Data;
import io.leancd.datasets.DataLoader;
import io.leancd.datasets.DataSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code lcd check}. */
@Command(
    name = "check",
    description =
        "Judge a model, or any file of samples, against real rows, and say what is wrong with it.")
public final class CheckCommand extends LcdCommand {
  private static final int TEXT_WIDTH = 100;

  @Parameters(
      arity = "0..1",
      paramLabel = "MODEL",
      description = "A model file, or a run's folder.")
  private @Nullable Path modelPath;

  @Option(
      names = "--synthetic",
      paramLabel = "F",
      description =
          "Samples of any tool, with the columns of --data, to judge in place of the model's own.")
  private @Nullable String synthetic;

  @Option(names = "--brief", description = "The short form, with which every training ends.")
  private boolean brief;

  @Override
  public List<Flag> flags() {
    List<Setting<?>> known = Check.knownSettings(Plugins.installed());
    return Flag.concat(
        DataFlags.TRAINING,
        DataFlags.WEIGHING,
        List.of(
            new Flag(
                "--validation",
                "F",
                DataSettings.VALIDATION,
                "Held-out rows, if --data are the training rows: they give the likelihood, and show"
                    + " overfitting"),
            new Flag(
                "--visible",
                "binary|gaussian|categorical|table",
                TrainingSettings.VISIBLE,
                "Without a model, what the cells are"),
            Flag.among(known, "--count", "N", "check.samples"),
            Flag.among(known, "--steps", "N", "check.steps")),
        Flag.ENGINE);
  }

  @Override
  protected Result run() {
    Verdict verdict =
        modelPath == null ? ofSamples() : ofModel(ModelFiles.load(ModelArgument.locate(modelPath)));
    StringBuilder text = new StringBuilder(verdict.summary()).append('\n');
    Map<String, String> findings = Maps.transformValues(verdict.findings(), this::spelled);
    findings.forEach(
        (topic, words) ->
            text.append('\n')
                .append(topic)
                .append(":\n")
                .append(Text.wrapped(words, TEXT_WIDTH).indent(2)));
    return new Result()
        .put("sound", verdict.isSound())
        .put("verdict", verdict.summary())
        .putAll(verdict.figures())
        .put("findings", findings)
        .asText(text.toString());
  }

  private Verdict ofModel(Model model) {
    if (settings().has(TrainingSettings.VISIBLE)) {
      throw new BadInputException("The model decides what the cells are; leave out --visible.");
    }
    Check check = check(loader().forEvaluation(model, real()));
    if (settings().has(DataSettings.VALIDATION)) {
      check =
          check.heldOut(
              loader().forEvaluation(model, alike(settings().get(DataSettings.VALIDATION))));
    }
    return synthetic == null
        ? check.judge(model)
        : check.judge(model, loader().forModel(model, alike(synthetic)));
  }

  private Verdict ofSamples() {
    if (synthetic == null) {
      throw new BadInputException(
          "There is nothing to judge; name a MODEL, or samples with --synthetic F.");
    }
    if (settings().has(DataSettings.VALIDATION)) {
      throw new BadInputException(
          "--validation is for a model's likelihood; name a MODEL, or leave it out.");
    }
    Data real = withoutModel();
    return check(real).judge(loader().like(real, alike(synthetic)));
  }

  /** No units have to be chosen, so the first that fit will do. */
  private Data withoutModel() {
    List<Settings> tries =
        settings().has(TrainingSettings.VISIBLE)
            ? List.of(real())
            : List.of(
                real(),
                real().with(TrainingSettings.VISIBLE, "gaussian"),
                real().with(TrainingSettings.VISIBLE, "table"));
    for (Settings units : tries.subList(0, tries.size() - 1)) {
      try {
        return loader().forTraining(units).training();
      } catch (BadInputException unfit) {
        // The next units take more.
      }
    }
    return loader().forTraining(tries.get(tries.size() - 1)).training();
  }

  private Check check(DataSet real) {
    Check check =
        Check.against(real)
            .plugins(plugins())
            .monitor(monitor())
            .settings(
                settings()
                    .filter(
                        key ->
                            !key.startsWith("data.")
                                && !key.equals(TrainingSettings.VISIBLE.key())));
    return brief ? check.brief() : check;
  }

  private Settings real() {
    return settings().filter(key -> !key.equals(DataSettings.VALIDATION.key()));
  }

  /**
   * Another tool's file has a layout of its own, but its cells are prepared as the real ones were.
   */
  private Settings alike(String file) {
    Set<String> preparing =
        Stream.of(
                DataSettings.SCALE,
                DataSettings.SCALE_BY,
                DataSettings.RANGE,
                DataSettings.BINARIZE,
                DataSettings.FLIP,
                DataSettings.STANDARDIZE,
                DataSettings.PREPROCESSED)
            .map(Setting::key)
            .collect(Collectors.toSet());
    return settings()
        .filter(key -> modelPath != null && preparing.contains(key))
        .with(DataSettings.PATH, file);
  }

  private DataLoader loader() {
    return DataLoader.create(plugins(), monitor());
  }
}
