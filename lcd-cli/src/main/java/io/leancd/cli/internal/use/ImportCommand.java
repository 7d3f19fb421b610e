package io.leancd.cli.internal.use;

import com.google.common.primitives.Floats;
import io.leancd.api.BadInputException;
import io.leancd.api.HiddenType;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.LcdCommand;
import io.leancd.cli.internal.ModelArgument;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.run.OutputFile;
import io.leancd.core.ModelFiles;
import io.leancd.datasets.Preprocessing;
import io.leancd.datasets.Spins;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code lcd import}. */
@Command(name = "import", description = "Make a model from weights that were trained elsewhere.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
public final class ImportCommand extends LcdCommand {
  /** What only our own export has, whose other arrays then say what the units are. */
  private static final String CLASSES = "target_classes";

  private static final String SPINS = "spins";
  private static final String HIDDEN_TYPE = "hidden_type";

  private static final Setting<String> VISIBLE =
      Setting.choice(TrainingSettings.VISIBLE.key(), "", "binary", "gaussian", "categorical")
          .orElse("binary");
  private static final Setting<List<Integer>> CATEGORIES =
      Setting.integer(
              "categories",
              "States of each categorical column, or one number for all",
              1,
              Units.MOST)
          .list();
  private static final Setting<String> WEIGHT_ROWS =
      Setting.choice(
          "weight-rows",
          "The layer that the matrix has a row for; needed only if it is square",
          "visible",
          "hidden");

  @Parameters(paramLabel = "FILE", description = "An .npz, MATLAB or HDF5 file.")
  private Path file;

  @Option(names = "--out", required = true, paramLabel = "F", description = "The model to write.")
  private Path out;

  @Option(
      names = "--weights",
      paramLabel = "NAME",
      description =
          "The weights, either way round (default: weights, components_ or weight_matrix).")
  private @Nullable String weightsName;

  @Option(
      names = "--visible-bias",
      paramLabel = "NAME",
      description = "The visible biases (default: visible_bias, intercept_visible_ or vbias).")
  private @Nullable String visibleName;

  @Option(
      names = "--hidden-bias",
      paramLabel = "NAME",
      description = "The hidden biases (default: hidden_bias, intercept_hidden_ or hbias).")
  private @Nullable String hiddenName;

  @Option(
      names = "--spins",
      description = "The parameters are for states of -1 and +1, as the model's rows will be.")
  private boolean spins;

  @Override
  public List<Flag> flags() {
    return List.of(
        new Flag("--weight-rows", "visible|hidden", WEIGHT_ROWS),
        new Flag("--visible", "TYPE", VISIBLE, "Type of the visible units"),
        new Flag(
            "--hidden-type",
            "TYPE",
            TrainingSettings.HIDDEN_TYPE,
            "Type of the hidden units, whose hidden_gamma, or hidden_gamma_plus, hidden_gamma_minus"
                + " and hidden_delta, the file has"),
        new Flag("--sigma", "X", TrainingSettings.SIGMA, "Standard deviation of Gaussian units"),
        new Flag("--categories", "N[,N...]", CATEGORIES));
  }

  @Override
  protected Result run() {
    Settings settings = settings();
    settings.requireKnown(flags().stream().map(Flag::setting).toList());
    new OutputFile(out)
        .requireWritable()
        .sparing(List.of(file))
        .replacingOnly("an imported model", ImportCommand::mayBeImported);
    NamedArrays arrays = NamedArrays.open(file);
    String name =
        arrays.name(
            weightsName, "--weights", "", "weights", WeightArray.SCIKIT_WEIGHTS, "weight_matrix");
    String group = name.substring(0, name.lastIndexOf('/') + 1);
    String biasName =
        arrays.name(
            visibleName, "--visible-bias", group, "visible_bias", "intercept_visible_", "vbias");
    float[] hiddenBias =
        arrays.vector(
            arrays.name(
                hiddenName, "--hidden-bias", group, "hidden_bias", "intercept_hidden_", "hbias"));
    Optional<Boolean> rowsAreHidden = settings.find(WEIGHT_ROWS).map("hidden"::equals);
    boolean exported = arrays.shapes().containsKey(CLASSES);
    WeightArray read =
        arrays.shape(name).size() == 3 && arrays.shape(biasName).size() == 2
            ? WeightArray.ofPotts(
                name,
                arrays.read(name),
                arrays.read(biasName),
                hiddenBias.length,
                rowsAreHidden,
                states(arrays.shape(biasName), settings))
            : WeightArray.ofMatrix(
                name,
                arrays.matrix(name),
                arrays.vector(biasName),
                hiddenBias.length,
                exported ? rowsAreHidden.or(() -> Optional.of(false)) : rowsAreHidden);
    int size = read.visibleBias().length;
    boolean asExported =
        exported
            && !settings.has(VISIBLE)
            && !settings.has(CATEGORIES)
            && !settings.has(TrainingSettings.SIGMA);
    Units units =
        asExported
            ? exportedUnits(arrays, size)
            : units(
                size,
                read.states() == 0
                    ? settings
                    : Settings.defaults()
                        .with(VISIBLE, "categorical")
                        .overriddenBy(settings)
                        .with(CATEGORIES, List.of(read.states())));
    HiddenType type = hiddenType(arrays, settings, exported);
    Rbm rbm =
        new Rbm(
            units,
            read.weights(),
            read.visibleBias(),
            hiddenBias,
            type,
            type.parameters().stream()
                .map(parameter -> arrays.vector(group + parameter))
                .toArray(float[][]::new));
    boolean inSpins =
        exported && arrays.shapes().containsKey(SPINS) ? arrays.vector(SPINS)[0] == 1 : spins;
    if (spins && !inSpins) {
      throw new BadInputException(
          "%s says that its parameters are for 0 and 1; leave out --spins.".formatted(file));
    }
    ModelFiles.save(
        asExported
            ? Preprocessing.restored(inSpins ? Spins.toBits(rbm) : rbm, file)
            : inSpins ? Spins.modelOf(rbm) : Model.of(rbm),
        out);
    return new Result()
        .put("out", out)
        .put("visible", rbm.visible().size())
        .put("hidden", rbm.hiddenSize())
        .put("transposed", read.transposed());
  }

  /**
   * Continuous units that were taken for binary ones would make another model, and without a sign
   * of it.
   */
  private HiddenType hiddenType(NamedArrays arrays, Settings settings, boolean exported) {
    Set<String> names = arrays.shapes().keySet();
    String fitting =
        Arrays.stream(HiddenType.values())
            .filter(type -> type.isContinuous() && names.containsAll(type.parameters()))
            .map(type -> "--hidden-type " + type)
            .collect(Collectors.joining(" or "));
    if (settings.has(TrainingSettings.HIDDEN_TYPE)) {
      HiddenType asked = HiddenType.of(settings);
      if (!fitting.isEmpty() && !names.containsAll(asked.parameters())) {
        throw new BadInputException(
            "%s lacks the arrays of %s units; give %s.".formatted(file, asked, fitting));
      }
      return asked;
    }
    if (exported && names.contains(HIDDEN_TYPE)) {
      return HiddenType.of(
          Settings.defaults().with(TrainingSettings.HIDDEN_TYPE, arrays.text(HIDDEN_TYPE)));
    }
    Optional<String> curvature =
        names.stream().filter(name -> name.matches("(?i).*(gamma|γ).*")).findFirst();
    if (curvature.isPresent()) {
      throw new BadInputException(
          "%s has '%s', as continuous hidden units do; %s."
              .formatted(
                  file,
                  curvature.get(),
                  fitting.isEmpty()
                      ? "name their arrays as 'lcd import --help' says and give their"
                          + " --hidden-type, or add --hidden-type binary if they are binary"
                      : "add " + fitting));
    }
    return HiddenType.BINARY;
  }

  /** A model that LCD trained, as a checkpoint does, holds what no import can bring back. */
  private static boolean mayBeImported(Path existing) {
    if (!ModelArgument.isModel(existing)) {
      return existing.toString().endsWith(".safetensors");
    }
    try {
      Model model = ModelFiles.load(existing);
      return Preprocessing.of(model).toMetadata().keySet().containsAll(model.metadata().keySet());
    } catch (BadInputException notAModel) {
      return false;
    }
  }

  /** Sites usually outnumber their states. */
  private int states(List<Integer> grid, Settings settings) {
    if (settings.has(CATEGORIES)) {
      return Collections.max(settings.get(CATEGORIES));
    }
    int fewer = Collections.min(grid);
    monitor()
        .warning(
            "states-axis",
            "The visible biases are %s, and are taken for %d sites of %d states; --categories %3$d confirms that."
                .formatted(NamedArrays.inWords(grid), Collections.max(grid), fewer));
    return fewer;
  }

  private static Units exportedUnits(NamedArrays arrays, int size) {
    int classes = (int) arrays.vector(CLASSES)[0];
    Units units =
        arrays.shapes().containsKey("sigma")
            ? Units.gaussian(arrays.vector("sigma"))
            : arrays.shapes().containsKey("categories")
                ? Units.categorical(
                    Floats.asList(arrays.vector("categories")).stream()
                        .map(Float::intValue)
                        .toList())
                : Units.binary(size - classes);
    return classes == 0 ? units : units.withClasses(classes);
  }

  private static Units units(int size, Settings settings) {
    String type = settings.get(VISIBLE);
    if (settings.has(TrainingSettings.SIGMA) && !type.equals("gaussian")) {
      throw new BadInputException("--sigma is for Gaussian units; add --visible gaussian.");
    }
    if (settings.has(CATEGORIES) != type.equals("categorical")) {
      throw new BadInputException("--categories and --visible categorical go together; give both.");
    }
    return switch (type) {
      case "gaussian" -> Units.gaussian(size, settings.get(TrainingSettings.SIGMA));
      case "categorical" -> categorical(size, settings.get(CATEGORIES));
      default -> Units.binary(size);
    };
  }

  private static Units categorical(int size, List<Integer> given) {
    List<Integer> states =
        given.size() == 1 ? Collections.nCopies(size / given.get(0), given.get(0)) : given;
    if (states.stream().mapToLong(Integer::longValue).sum() != size) {
      throw new BadInputException(
          "The categories do not add up to the %d visible units; correct --categories."
              .formatted(size));
    }
    return Units.categorical(states);
  }
}
