package io.leancd.cli.internal.use;

import io.leancd.api.BadInputException;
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
import io.leancd.datasets.NumericArray;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code lcd import}. */
@Command(name = "import", description = "Make a model from weights that were trained elsewhere.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
public final class ImportCommand extends LcdCommand {
  /** Its rows are hidden units, which settles the way round of a square matrix. */
  private static final String SCIKIT_WEIGHTS = "components_";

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

  @Parameters(paramLabel = "FILE", description = "An .npz file, as numpy.savez writes.")
  private Path file;

  @Option(names = "--out", required = true, paramLabel = "F", description = "The model to write.")
  private Path out;

  @Option(
      names = "--weights",
      paramLabel = "NAME",
      description = "The matrix, either way round (default: weights or components_).")
  private @Nullable String weightsName;

  @Option(
      names = "--visible-bias",
      paramLabel = "NAME",
      description = "The visible biases (default: visible_bias or intercept_visible_).")
  private @Nullable String visibleName;

  @Option(
      names = "--hidden-bias",
      paramLabel = "NAME",
      description = "The hidden biases (default: hidden_bias or intercept_hidden_).")
  private @Nullable String hiddenName;

  @Override
  public List<Flag> flags() {
    return List.of(
        new Flag("--weight-rows", "visible|hidden", WEIGHT_ROWS),
        new Flag("--visible", "TYPE", VISIBLE, "Type of the visible units"),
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
    String matrixName = name(arrays, weightsName, "--weights", "weights", SCIKIT_WEIGHTS);
    float[] visibleBias =
        arrays.vector(
            name(arrays, visibleName, "--visible-bias", "visible_bias", "intercept_visible_"));
    float[] hiddenBias =
        arrays.vector(
            name(arrays, hiddenName, "--hidden-bias", "hidden_bias", "intercept_hidden_"));
    NumericArray matrix = arrays.matrix(matrixName);
    boolean transposed =
        rowsAreHidden(matrixName, matrix.shape(), visibleBias.length, hiddenBias.length, settings);
    Rbm rbm =
        new Rbm(
            units(visibleBias.length, settings),
            weights(matrix.values(), visibleBias.length, hiddenBias.length, transposed),
            visibleBias,
            hiddenBias);
    ModelFiles.save(Model.of(rbm), out);
    return new Result()
        .put("out", out)
        .put("visible", rbm.visible().size())
        .put("hidden", rbm.hiddenSize())
        .put("transposed", transposed);
  }

  /** A model that LCD trained, as a checkpoint does, holds what no import can bring back. */
  private static boolean mayBeImported(Path existing) {
    if (!ModelArgument.isModel(existing)) {
      return existing.toString().endsWith(".safetensors");
    }
    try {
      return ModelFiles.load(existing).metadata().isEmpty();
    } catch (BadInputException notAModel) {
      return false;
    }
  }

  private String name(NamedArrays arrays, @Nullable String given, String option, String... usual) {
    return Optional.ofNullable(given)
        .or(() -> Stream.of(usual).filter(arrays.shapes()::containsKey).findFirst())
        .orElseThrow(
            () ->
                new BadInputException(
                    "%s has %s; name one with %s.".formatted(file, arrays.contents(), option)));
  }

  private static boolean rowsAreHidden(
      String name, List<Integer> shape, int visible, int hidden, Settings settings) {
    Optional<Boolean> stated = settings.find(WEIGHT_ROWS).map("hidden"::equals);
    boolean transposed =
        stated.orElse(visible == hidden ? name.equals(SCIKIT_WEIGHTS) : shape.get(0) == hidden);
    if (shape.get(0) != (transposed ? hidden : visible)
        || shape.get(1) != (transposed ? visible : hidden)) {
      throw new BadInputException(
          "'%s' is %d x %d, which does not fit %d visible and %d hidden biases; check the arrays' names%s."
              .formatted(
                  name,
                  shape.get(0),
                  shape.get(1),
                  visible,
                  hidden,
                  stated.isPresent() ? " and --weight-rows" : ""));
    }
    if (visible == hidden && stated.isEmpty() && !transposed) {
      throw new BadInputException(
          "'%s' is square, so it fits either way round; add --weight-rows visible or hidden."
              .formatted(name));
    }
    return transposed;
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

  private static float[][] weights(double[] cells, int visible, int hidden, boolean transposed) {
    float[][] weights = new float[visible][hidden];
    for (int i = 0; i < visible; i++) {
      for (int j = 0; j < hidden; j++) {
        weights[i][j] = (float) cells[transposed ? j * visible + i : i * hidden + j];
      }
    }
    return weights;
  }
}
