package io.leancd.cli.internal.use;

import io.leancd.api.Model;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.cli.internal.ClusterOption;
import io.leancd.cli.internal.DataFlags;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.LcdCommand;
import io.leancd.cli.internal.ModelArgument;
import io.leancd.cli.internal.Result;
import io.leancd.core.Estimate;
import io.leancd.core.Evaluation;
import io.leancd.core.Likelihood;
import io.leancd.datasets.Data;
import io.leancd.datasets.DataLoader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code lcd evaluate}. */
@Command(
    name = "evaluate",
    description =
        "Measure how well a model fits some data: log Z and the log-likelihood, or a cheaper"
            + " figure.")
public final class EvaluateCommand extends LcdCommand {
  private static final Setting<String> METHOD =
      Setting.choice(
          "method",
          "What to measure; exact if a binary layer has at most 25 units, else ais",
          "exact",
          "ais",
          "raise",
          "pseudo",
          "reconstruction");

  @Mixin private ModelArgument modelArgument = new ModelArgument();
  @Mixin private ClusterOption cluster = new ClusterOption();

  @Override
  public List<Flag> flags() {
    return Flag.concat(
        DataFlags.TRAINING,
        DataFlags.WEIGHING,
        List.of(
            new Flag("--method", "exact|ais|raise|pseudo|reconstruction", METHOD),
            Flag.among(Evaluation.knownSettings(), "--runs", "N", "ais.runs"),
            Flag.among(Evaluation.knownSettings(), "--temperatures", "N", "ais.temperatures")),
        Flag.ENGINE);
  }

  @Override
  protected Result run() {
    Settings engine = settings().filter(key -> !key.startsWith("data."));
    String method = engine.find(METHOD).orElse("");
    boolean likelihood = !method.equals("pseudo") && !method.equals("reconstruction");
    Model model = modelArgument.load();
    Evaluation evaluation =
        Evaluation.of(model)
            .settings(engine.filter(key -> likelihood || !key.equals(METHOD.key())))
            .plugins(plugins())
            .monitor(monitor());
    Settings resolved = evaluation.resolve();
    Data data = DataLoader.create(plugins(), monitor()).forEvaluation(model, settings());

    Result result = new Result().put("model", modelArgument.file()).put("rows", data.rows());
    if (likelihood) {
      Likelihood found =
          likelihood(
              evaluation, data, new LogZFile(modelArgument.file(), model, monitor()), resolved);
      putLikelihood(result, found);
      putUnits(result, model, data, "log_likelihood", found.perRow().value());
    } else if (method.equals("pseudo")) {
      double perRow = evaluation.pseudoLikelihood(data);
      result
          .put("method", method)
          .put("pseudo_likelihood", perRow)
          .put("pseudo_likelihood_per_unit", perRow / evaluation.columns());
      putUnits(result, model, data, "pseudo_likelihood", perRow);
    } else {
      result.put("method", method);
    }
    return result.put("reconstruction_error", evaluation.reconstructionError(data));
  }

  /** Naming a method asks for a fresh log Z. Reverse AIS depends on the rows, and is never kept. */
  private Likelihood likelihood(
      Evaluation evaluation, Data data, LogZFile file, Settings resolved) {
    Map<String, String> effort = new TreeMap<>();
    for (Setting<?> setting : Evaluation.knownSettings()) {
      if (setting.affectsModel() && !setting.key().equals(METHOD.key())) {
        effort.put(setting.key(), resolved.get(setting).toString());
      }
    }
    Optional<Estimate> kept = resolved.has(METHOD) ? Optional.empty() : file.readIfMadeWith(effort);
    if (kept.isPresent()) {
      monitor().note("Log Z is from %s; name a --method to find it anew.".formatted(file.path()));
      kept.get().warning().ifPresent(message -> monitor().warning("log-z-unsure", message));
      return evaluation.logLikelihood(data, kept.get());
    }
    Likelihood found =
        cluster.around(
            pluginFolders(),
            workers -> workers.map(evaluation::cluster).orElse(evaluation).logLikelihood(data));
    if (!found.logZ().method().equals("raise")) {
      file.keep(found.logZ(), effort);
    }
    return found;
  }

  private static void putLikelihood(Result result, Likelihood likelihood) {
    result
        .put("method", likelihood.perRow().method())
        .put("how", likelihood.perRow().description());
    result.put("log_z_method", likelihood.logZ().method());
    putEstimate(result, "log_z", likelihood.logZ());
    putEstimate(result, "log_likelihood", likelihood.perRow());
    likelihood.rowsStandardError().ifPresent(error -> result.put("rows_standard_error", error));
    if (likelihood.isLowerBound()) {
      result.put("is_lower_bound", true);
    }
    likelihood.logZ().warning().ifPresent(warning -> result.put("warning", warning));
  }

  private static void putEstimate(Result result, String name, Estimate estimate) {
    result.put(name, estimate.value());
    if (!estimate.method().equals("exact")) {
      result.put(name + "_interval_95", List.of(estimate.lower(), estimate.upper()));
    }
  }

  /** A density depends on the scale of its cells, so a Gaussian figure is given on both scales. */
  private static void putUnits(Result result, Model model, Data data, String name, double value) {
    if (!model.bottom().visible().isContinuous()) {
      result.put("units", "nats, mean a row");
      return;
    }
    result.put(
        "units",
        "nats, mean a row; a log density of the cells as the model sees them (preprocessing: %s)"
            .formatted(data.preprocessing()));
    data.preprocessing()
        .logJacobian()
        .ifPresent(log -> result.put(name + "_in_data_units", value + log));
  }
}
