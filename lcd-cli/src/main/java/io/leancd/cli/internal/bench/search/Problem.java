package io.leancd.cli.internal.bench.search;

import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.core.Evaluation;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.LongFunction;

/**
 * Some rows, and the ways of training on them that are compared.
 *
 * @param rows the rows for a seed
 * @param truth the model that made the rows, if it is known
 * @param methods settings by name; the first is the baseline
 */
record Problem(
    String name,
    int seeds,
    LongFunction<DataSet> rows,
    Optional<Model> truth,
    Map<String, Settings> methods) {
  /** How close to the true model's likelihood a run has to come, in nats. */
  static final double TOLERANCE = 0.001;

  private static final int TOY_ROWS = 1000;

  private static final Model TOY =
      Model.of(
          new Rbm(
              Units.binary(2),
              new float[][] {{0.5f, 0.5f}, {0.5f, 0.5f}},
              new float[2],
              new float[2]));

  /** The slides' update: the plain gradient of all rows. */
  private static final Settings PLAIN =
      Settings.of(Map.of("rate", 0.1, "step-size", "constant", "momentum", 0, "centering", false));

  /** The slides' 2 × 2 model. */
  static Problem toy(int seeds, int steps) {
    int loops = 150;
    Map<String, Settings> methods =
        slides(
            PLAIN
                .with("hidden", 2)
                .with("biases", false)
                .with("batch", TOY_ROWS)
                .with("epochs", loops),
            steps);
    methods.computeIfPresent(
        "ML with search", (name, settings) -> settings.with("epochs", loops / 5));
    return new Problem("2 x 2", seeds, Problem::toyRows, Optional.of(TOY), methods);
  }

  /** The slides' experiments on the first rows of real data. */
  static Problem fullBatch(String name, DataSet rows, int hidden, int loops, int seeds, int steps) {
    Settings shared = PLAIN.with("hidden", hidden).with("batch", rows.rows()).with("epochs", loops);
    return real(name, rows, hidden, "one batch", seeds, slides(shared, steps));
  }

  /** LCD's default training, with and without the search. */
  static Problem miniBatches(String name, DataSet rows, int hidden, int epochs, int seeds) {
    Settings shared = Settings.of(Map.of("hidden", hidden, "epochs", epochs));
    Map<String, Settings> methods = new LinkedHashMap<>();
    methods.put("defaults", shared);
    methods.put("defaults with search", searching(shared));
    return real(
        name, rows, hidden, "batches of " + shared.get(TrainingSettings.BATCH), seeds, methods);
  }

  private static Problem real(
      String name,
      DataSet rows,
      int hidden,
      String batches,
      int seeds,
      Map<String, Settings> methods) {
    return new Problem(
        "%s %d x %d, %d rows in %s".formatted(name, rows.columns(), hidden, rows.rows(), batches),
        seeds,
        seed -> rows,
        Optional.empty(),
        methods);
  }

  private static Map<String, Settings> slides(Settings shared, int steps) {
    Settings ml = shared.with("trainer", "ml").with("ml.steps", steps);
    Settings cd = shared.with("trainer", "cd").with("k", 1);
    Map<String, Settings> methods = new LinkedHashMap<>();
    methods.put("ML", ml);
    methods.put("ML with search", searching(ml));
    methods.put("CD", cd);
    methods.put("CD with search", searching(cd));
    // The search should also be held against what a user would try first.
    methods.put("CD at rate 1", cd.with("rate", 1));
    return methods;
  }

  private static Settings searching(Settings settings) {
    return settings.with("step-size", "line-search");
  }

  /** Independent draws from {@code P(v) ∝ (1 + exp(ones / 2))²}. */
  private static DataSet toyRows(long seed) {
    float[][] states = {{0, 0}, {0, 1}, {1, 0}, {1, 1}};
    double[] cumulative =
        Arrays.stream(states)
            .mapToDouble(v -> StrictMath.pow(1 + StrictMath.exp((v[0] + v[1]) / 2), 2))
            .toArray();
    Arrays.parallelPrefix(cumulative, Double::sum);
    return DataSet.of(
        new SplittableRandom(seed)
            .doubles(TOY_ROWS)
            .mapToObj(
                u ->
                    states[
                        (int)
                            Arrays.stream(cumulative)
                                .filter(sum -> sum < u * cumulative[3])
                                .count()])
            .toArray(float[][]::new));
  }

  /** The likelihood to reach: nearly the true model's, or else that at which the baseline ends. */
  double target(long seed, Curve baseline) {
    return truth
        .map(
            model ->
                Evaluation.of(model).logLikelihood(rows.apply(seed)).perRow().value() - TOLERANCE)
        .orElseGet(() -> baseline.last().logLikelihood());
  }
}
