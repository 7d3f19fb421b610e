package io.leancd.cli.internal.use;

import com.google.common.primitives.Floats;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.cli.internal.DataFlags;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.run.RunFolder;
import io.leancd.core.Estimate;
import io.leancd.core.Inference;
import io.leancd.datasets.Data;
import io.leancd.datasets.DataLoader;
import io.leancd.datasets.DataSettings;
import io.leancd.datasets.DataWriter;
import java.io.File;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code lcd score}. */
@Command(
    name = "score",
    description =
        "Write each row's free energy and, once 'lcd evaluate' has found log Z, its"
            + " log-probability.")
public final class ScoreCommand extends ModelCommand {
  @Option(
      names = "--reference",
      paramLabel = "NAME|F",
      description = "Add the log odds against this row: an id in the data, or a file of one row.")
  private @Nullable String referenceName;

  @Option(
      names = "--mutants",
      description = "Score every single mutant of the reference, in place of the data.")
  private boolean scan;

  @Option(
      names = "--percentile",
      description =
          "Add the percentage of the training rows that are less probable: near 0 for an odd row.")
  private boolean ranked;

  @Option(
      names = "--training",
      paramLabel = "F",
      description = "The rows that --percentile ranks among; those of the model's run unless set.")
  private @Nullable String trainingFile;

  @Option(
      names = "--odd-cells",
      description =
          "Add up to three columns in which another value would make the row twenty times as"
              + " probable.")
  private boolean explained;

  @Override
  public List<Flag> flags() {
    return Flag.concat(DataFlags.TRAINING, List.of(Flag.SEED, Flag.THREADS));
  }

  @Override
  Result run(Model model, Inference inference) {
    DataWriter writer = writer(false);
    if (scan && (ranked || explained || trainingFile != null)) {
      throw new BadInputException(
          "--mutants takes neither --percentile nor --odd-cells; leave those out.");
    }
    Data data = load(model, dataSettings(), false);
    Optional<DataSet> reference = reference(model, data);
    Optional<Mutants> mutants =
        reference
            .filter(row -> scan)
            .map(row -> new Mutants(row, model.bottom().visible(), data.preprocessing()));
    double[] energies =
        mutants.map(all -> all.freeEnergies(inference)).orElseGet(() -> inference.freeEnergy(data));

    // A stack's free energy is variational, and what follows from it is no more exact.
    String suffix = model.layers().size() == 1 ? "" : "_bound";
    Map<String, DoubleUnaryOperator> figures = new LinkedHashMap<>();
    figures.put("free_energy" + suffix, energy -> energy);
    Result result = written(energies.length);
    logZ(model, mutants.isPresent() || isGaussian(model) || !hasFractions(data))
        .ifPresent(
            logZ -> {
              figures.put("log_probability" + suffix, energy -> -energy - logZ.value());
              if (isGaussian(model)) {
                data.preprocessing()
                    .logJacobian()
                    .ifPresent(
                        log ->
                            figures.put(
                                "log_probability" + suffix + "_in_data_units",
                                energy -> log - energy - logZ.value()));
              }
              result.put("log_z", logZ.value()).put("log_z_method", logZ.method());
              if (logZ.lower() < logZ.upper()) {
                result.put("log_z_interval_95", List.of(logZ.lower(), logZ.upper()));
              }
            });
    if (reference.isPresent()) {
      double base = inference.freeEnergy(reference.get())[0];
      figures.put("log_odds", energy -> base - energy);
      result.put("reference_free_energy" + suffix, base);
    }
    Map<String, IntToDoubleFunction> columns = new LinkedHashMap<>();
    figures.forEach(
        (name, formula) -> columns.put(name, row -> formula.applyAsDouble(energies[row])));
    if (ranked || trainingFile != null) {
      double[] percentiles = inference.percentiles(data, trainingRows(model));
      columns.put("percentile", row -> percentiles[row]);
    }
    List<String> names = List.copyOf(columns.keySet());
    List<IntToDoubleFunction> formulas = List.copyOf(columns.values());
    writer.writeTable(
        energies.length,
        mutants
            .map(Mutants::description)
            .orElseGet(
                () -> beside(data, explained ? List.of(OddCells.of(inference, data)) : List.of())),
        names,
        (row, into) -> Arrays.setAll(into, column -> formulas.get(column).applyAsDouble(row)));
    return result.put("columns", names);
  }

  private static boolean hasFractions(Data data) {
    float[] cells = new float[data.columns()];
    return !data.isBinary()
        && IntStream.range(0, data.rows())
            .anyMatch(
                row -> {
                  data.copyValues(row, cells);
                  return Floats.asList(cells).stream().anyMatch(cell -> cell > 0 && cell < 1);
                });
  }

  private DataSet trainingRows(Model model) {
    DataLoader loader = DataLoader.create(plugins(), monitor());
    if (trainingFile != null) {
      return loader.forEvaluation(model, Settings.defaults().with(DataSettings.PATH, trainingFile));
    }
    RunFolder folder = new RunFolder(modelFile().toAbsolutePath().resolveSibling("."));
    if (!folder.hasRun()) {
      throw new BadInputException(
          "--percentile needs the training rows, and the model is not in its run's folder; add"
              + " --training F.");
    }
    try {
      return folder.readConfig().loadData(Optional.of(model), plugins(), Monitor.SILENT).training();
    } catch (BadInputException e) {
      throw new BadInputException(
          "--percentile needs the run's training rows, or others with --training F. "
              + e.getMessage(),
          e);
    }
  }

  private Optional<DataSet> reference(Model model, Data data) {
    String name = referenceName;
    if (name == null) {
      return scan
          ? Optional.of(Reference.onlyRow(data, "choose one with --reference"))
          : Optional.empty();
    }
    return Reference.named(name, data)
        .or(
            () -> {
              if (!new File(name).isFile()) {
                throw Reference.notFound(name, data);
              }
              Data file = load(model, Settings.defaults().with(DataSettings.PATH, name), false);
              return Optional.of(Reference.onlyRow(file, "keep only the reference in it"));
            });
  }

  /** Log Z, if it is known and the rows have probabilities. */
  private Optional<Estimate> logZ(Model model, boolean areStates) {
    if (!areStates) {
      monitor()
          .note("Cells between 0 and 1 have a free energy, but no probability under binary units.");
      return Optional.empty();
    }
    Optional<Estimate> logZ = new LogZFile(modelFile(), model, monitor()).read();
    if (logZ.isEmpty()) {
      monitor()
          .note(
              "Log-probabilities need log Z; find it once with: lcd evaluate %s --data F"
                  .formatted(Text.shellWord(modelFile())));
    }
    logZ.flatMap(Estimate::warning)
        .ifPresent(message -> monitor().warning("log-z-unsure", message));
    return logZ;
  }

  private static boolean isGaussian(Model model) {
    return model.bottom().visible().isContinuous();
  }
}
