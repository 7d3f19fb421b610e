package io.leancd.cli.internal.use;

import com.google.common.primitives.Floats;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.cli.internal.DataFlags;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.ModelArgument;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.run.RunFolder;
import io.leancd.core.Estimate;
import io.leancd.core.Inference;
import io.leancd.core.ModelFiles;
import io.leancd.datasets.Data;
import io.leancd.datasets.DataSettings;
import io.leancd.datasets.DataWriter;
import io.leancd.datasets.Mutations;
import io.leancd.datasets.Reference;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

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
      names = "--mutations",
      paramLabel = "TABLE",
      description =
          "Score a table's mutants, such as A103W or A103W:E106K in the reference's residue"
              + " numbers, and keep its columns.")
  private @Nullable Path table;

  @Parameters(
      index = "1..*",
      paramLabel = "MODEL",
      description = "More models, over which --mutations averages.")
  private List<Path> otherModels = new ArrayList<>();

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
    if ((scan || table != null) && (ranked || explained || trainingFile != null)) {
      throw new BadInputException(
          "%s takes neither --percentile nor --odd-cells; leave those out."
              .formatted(scan ? "--mutants" : "--mutations"));
    }
    if (table != null) {
      return scoreMutations(table, model, writer);
    }
    if (!otherModels.isEmpty()) {
      throw new BadInputException(
          "Several models are averaged only over a table of mutants; add --mutations TABLE, or name"
              + " one model.");
    }
    Data data = load(model, dataSettings(), false);
    Optional<Reference> reference =
        scan || referenceName != null ? Optional.of(reference(model, data)) : Optional.empty();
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
        (row, into) -> Arrays.setAll(into, column -> formulas.get(column).applyAsDouble(row)),
        mutants.map(Mutants::inResidues).orElse(List.of()));
    return result.put("columns", names);
  }

  private Result scoreMutations(Path file, Model first, DataWriter writer) {
    if (scan) {
      throw new BadInputException(
          "Mutants are either all --mutants or those of --mutations; leave out one.");
    }
    output().sparing(List.of(file));
    List<Path> others = otherModels.stream().map(ModelArgument::locate).toList();
    others.forEach(output()::sparingTheRunOf);
    Mutations mutations = Mutations.read(file);
    double[] scores = logOdds(mutations, first);
    for (Path other : others) {
      double[] own = logOdds(mutations, ModelFiles.load(other));
      Arrays.setAll(scores, row -> scores[row] + own[row]);
    }
    Arrays.setAll(scores, row -> scores[row] / (1 + others.size()));
    mutations.write(writer, "log_odds", scores);
    return written(scores.length)
        .put("scored", Arrays.stream(scores).filter(Double::isFinite).count())
        .put("models", 1 + others.size());
  }

  private double[] logOdds(Mutations mutations, Model model) {
    Settings given = dataSettings();
    boolean alone =
        referenceName != null && !given.has(DataSettings.PATH) && new File(referenceName).isFile();
    Data data =
        load(
            model,
            alone ? given.with(DataSettings.PATH, Objects.requireNonNull(referenceName)) : given,
            false);
    boolean assumed = referenceName == null && data.rows() > 1 && !given.get(DataSettings.SHUFFLE);
    if (assumed) {
      monitor().note("The reference is the first sequence; --reference names another.");
    }
    return mutations.logOdds(
        assumed ? Reference.at(data, 0) : reference(model, data),
        inference(model)::freeEnergy,
        monitor());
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

    if (trainingFile != null) {
      return loader()
          .forEvaluation(model, Settings.defaults().with(DataSettings.PATH, trainingFile));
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

  private Reference reference(Model model, Data data) {
    return referenceName == null
        ? Reference.of(data)
        : Reference.find(
            data,
            referenceName,
            file -> load(model, Settings.defaults().with(DataSettings.PATH, file), false));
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
