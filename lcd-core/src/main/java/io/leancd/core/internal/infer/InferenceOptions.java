package io.leancd.core.internal.infer;

import io.leancd.api.BadInputException;
import io.leancd.api.Bits;
import io.leancd.api.Model;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Sampler;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The settings of {@code Inference}. */
public record InferenceOptions(
    Optional<Integer> layer,
    Drawing drawing,
    Filling filling,
    long seed,
    Optional<Integer> threads) {
  /** The {@code sample.*} settings, with the steps that the model wants unless some were given. */
  public record Drawing(
      Method method,
      int steps,
      Optional<Integer> chains,
      int thin,
      float temperature,
      boolean means,
      List<Integer> hold,
      Map<Integer, Float> hidden) {
    /** Only an RBM at its own temperature has exact draws and a path of annealing. */
    boolean canTemper(Model model) {
      return model.layers().size() == 1 && temperature == 1;
    }
  }

  /** The values of {@code sample.method}. */
  public enum Method {
    AUTO,
    GIBBS,
    TEMPERING,
    EXACT
  }

  /**
   * The {@code impute.*} settings.
   *
   * @param byChains whether every row gets chains, and not only one whose gaps are too many to sum
   */
  public record Filling(int steps, int chains, boolean draw, boolean byChains) {}

  private static final int MOST_CHAINS = 65_535;
  private static final int MOST_CHAINS_FOR_A_ROW = 1000;

  public static final Setting<Integer> LAYER =
      Setting.integer(
          "transform.layer",
          "Hidden layer of a stack, from 0 at the bottom; the top one unless set",
          0,
          Integer.MAX_VALUE);
  public static final Setting<Integer> STEPS =
      Setting.integer(
              "sample.steps",
              "Plain Gibbs steps up to a chain's first sample; unless set, sampling runs until it"
                  + " has mixed, and a pcd.restart model takes its own k",
              1,
              Integer.MAX_VALUE)
          .orElse(1000);
  public static final Setting<String> METHOD =
      Setting.choice(
              "sample.method",
              "How chains reach the model's distribution; auto takes the surest way, or gibbs if"
                  + " steps or rows to start from are given",
              "auto",
              "gibbs",
              "tempering",
              "exact")
          .orElse("auto");
  public static final Setting<Integer> CHAINS =
      Setting.integer(
          "sample.chains",
          "Chains that give samples in turn; one for each sample unless set",
          1,
          MOST_CHAINS);
  private static final Setting<Integer> THIN =
      Setting.integer(
              "sample.thin", "Gibbs steps between two samples of one chain", 1, Integer.MAX_VALUE)
          .orElse(100);
  public static final Setting<Double> TEMPERATURE =
      Setting.real(
              "sample.temperature",
              "Divides the energy; below 1, samples are more probable and less diverse",
              "from 0.001 to 1000",
              x -> x >= 1e-3 && x <= 1e3)
          .orElse(1.0);
  private static final Setting<Boolean> MEANS =
      Setting.flag("sample.means", "Give the last step's expected values in place of its draws")
          .orElse(false);
  public static final Setting<List<Integer>> HOLD =
      Setting.integer(
              "sample.hold", "Columns, from 1, that keep their starting values", 1, Units.MOST)
          .list();
  public static final Setting<List<String>> HIDDEN =
      Setting.text(
              "sample.hidden",
              "Hidden units of an RBM, from h1, that are held in a state, as in h3=1")
          .list();
  public static final Setting<Integer> IMPUTE_STEPS =
      Setting.integer(
              "impute.steps",
              "Gibbs steps of burn-in; probabilities are averaged over as many more. Unless this or"
                  + " the chains are set, few gaps are summed exactly",
              1,
              Integer.MAX_VALUE)
          .orElse(100);
  private static final Setting<Integer> IMPUTE_CHAINS =
      Setting.integer(
              "impute.chains", "Chains that are averaged for each row", 1, MOST_CHAINS_FOR_A_ROW)
          .orElse(4);
  private static final Setting<Boolean> DRAW =
      Setting.flag("impute.draw", "Fill each row with one joint draw in place of probabilities")
          .orElse(false);

  public static InferenceOptions of(Settings settings, Model model) {
    return new InferenceOptions(
        settings.find(LAYER),
        new Drawing(
            methodOf(settings, model),
            model.fittedSteps().filter(own -> !settings.has(STEPS)).orElse(settings.get(STEPS)),
            settings.find(CHAINS),
            settings.get(THIN),
            settings.get(TEMPERATURE).floatValue(),
            settings.get(MEANS),
            settings.find(HOLD).orElse(List.of()),
            HeldHidden.parse(settings.find(HIDDEN).orElse(List.of()), model)),
        new Filling(
            settings.get(IMPUTE_STEPS),
            settings.get(IMPUTE_CHAINS),
            settings.get(DRAW),
            settings.has(IMPUTE_STEPS)
                || settings.has(IMPUTE_CHAINS)
                || model.layers().size() > 1
                || model.fittedSteps().isPresent()),
        settings.get(TrainingSettings.SEED),
        settings.find(TrainingSettings.THREADS));
  }

  private static Method methodOf(Settings settings, Model model) {
    Method method = Method.valueOf(settings.get(METHOD).toUpperCase(Locale.ROOT));
    if (method == Method.AUTO || method == Method.GIBBS) {
      return settings.has(STEPS) || model.fittedSteps().isPresent() ? Method.GIBBS : method;
    }
    if (model.layers().size() > 1 || settings.get(TEMPERATURE) != 1 || settings.has(STEPS)) {
      throw new BadInputException(
          "`sample.method=%s` is for an RBM, and takes neither `sample.steps` nor `sample.temperature`; leave it out, or those."
              .formatted(settings.get(METHOD)));
    }
    return method;
  }

  /** The hidden layer that gives features. */
  public int layerOf(Model model) {
    int top = model.layers().size() - 1;
    if (layer.orElse(top) > top) {
      throw new BadInputException(
          "Setting 'transform.layer' is %d, but layers count from 0 and this model's top one is %d."
              .formatted(layer.get(), top));
    }
    return layer.orElse(top);
  }

  /** The units of the columns that sampling holds, if it holds any. */
  public Optional<long[]> heldOf(Units units) {
    long[] bits = new long[Bits.words(units.size())];
    for (int column : drawing.hold()) {
      if (column > units.columns()) {
        throw new BadInputException(
            "Setting 'sample.hold' names column %d, but the model has %d columns."
                .formatted(column, units.columns()));
      }
      IntStream.range(units.firstUnit(column - 1), units.firstUnit(column))
          .forEach(unit -> Bits.set(bits, unit));
    }
    return Optional.of(bits).filter(held -> !drawing.hold().isEmpty());
  }

  /** These, the engine's that apply, and those of every sampler. */
  public static List<Setting<?>> known(Plugins plugins) {
    return Stream.concat(
            Stream.<Setting<?>>of(
                LAYER,
                METHOD,
                STEPS,
                CHAINS,
                THIN,
                TEMPERATURE,
                MEANS,
                HOLD,
                HIDDEN,
                IMPUTE_STEPS,
                IMPUTE_CHAINS,
                DRAW),
            ofTheEngine(plugins))
        .distinct()
        .toList();
  }

  public static Stream<Setting<?>> ofTheEngine(Plugins plugins) {
    return Stream.concat(
        Stream.<Setting<?>>of(
            TrainingSettings.SAMPLER,
            TrainingSettings.BOUND,
            TrainingSettings.COST_MODEL,
            TrainingSettings.VERIFY,
            TrainingSettings.SEED,
            TrainingSettings.THREADS),
        plugins.all(Sampler.class).stream().flatMap(sampler -> sampler.settings().stream()));
  }
}
