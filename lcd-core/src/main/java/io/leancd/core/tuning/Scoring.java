package io.leancd.core.tuning;

import com.google.common.primitives.Longs;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.api.spi.Plugins;
import io.leancd.core.Check;
import io.leancd.core.Evaluation;
import io.leancd.core.Inference;
import io.leancd.core.Predictions;
import io.leancd.core.Verdict;
import io.leancd.core.internal.check.Cloud;
import io.leancd.core.internal.check.Effort;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.rows.RowMeans;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Checks a run's model and scores it, with an effort that grows with the training's. */
record Scoring(
    DataSet training,
    DataSet heldOut,
    Settings engine,
    Plugins plugins,
    Monitor monitor,
    long updates) {
  private static final int RUNS = 64;

  /** The chains and annealing runs of a brief check, about. */
  private static final int CHAINS_OF_A_CHECK = 700;

  private static int temperatures(long updates) {
    return (int) Longs.constrainToRange(updates, 1500, 10_000);
  }

  private static int checkSteps(long updates) {
    return (int) Longs.constrainToRange(updates / 4, 300, 2000);
  }

  /** The Gibbs steps, over all chains, that follow a training. A step of annealing costs two. */
  static double steps(long updates) {
    return 4.0 * RUNS * temperatures(updates) + CHAINS_OF_A_CHECK * checkSteps(updates);
  }

  Verdict check(Model model) {
    return Check.against(training)
        .heldOut(heldOut)
        .brief()
        .plugins(plugins)
        .settings(engine)
        .set(Effort.STEPS.key(), checkSteps(updates))
        .monitor(monitor)
        .judge(model);
  }

  /** Under binary units, fractions are drawn as 0 or 1: alike for every model. */
  Score likelihood(Model model, Verdict verdict) {
    DataSet rows =
        Density.areStates(heldOut, model.bottom().visible()) ? heldOut : Cloud.drawn(heldOut, 0);
    double logZ = logZ(model, rows, verdict);
    return Score.of(
        heldOut,
        Arrays.stream(inference(model).freeEnergy(rows)).map(energy -> -energy - logZ).toArray(),
        0);
  }

  /**
   * Annealing errs low, which flatters a model, and a search would find the model that it flatters
   * most.
   */
  private double logZ(Model model, DataSet rows, Verdict verdict) {
    double checked = (double) verdict.figures().getOrDefault("log_z", Double.NEGATIVE_INFINITY);
    if ("exact".equals(verdict.figures().get("log_z_method"))) {
      return checked;
    }
    Evaluation evaluation =
        Evaluation.of(model)
            .plugins(plugins)
            .settings(engine)
            .runs(RUNS)
            .temperatures(temperatures(updates))
            .monitor(monitor);
    double annealed =
        Math.max(
            evaluation.method("ais").logZ(rows).value(),
            evaluation.method("raise").logZ(rows).value());
    return verdict.isSound() ? annealed : Math.max(annealed, checked);
  }

  Score predictions(Model model) {
    DataSet rows = labelled(heldOut, model.bottom().visible());
    Predictions found = inference(model).predict(rows);
    double[] minusErrors = new double[rows.rows()];
    double[] logs = new double[rows.rows()];
    for (int row = 0; row < logs.length; row++) {
      int label = Gaps.label(Gaps.cells(rows, row), model.bottom().visible());
      minusErrors[row] = found.predicted(row) == label ? 0 : -1;
      logs[row] = StrictMath.log(Math.max(Double.MIN_NORMAL, found.probabilities(row)[label]));
    }
    return Score.of(rows, minusErrors, RowMeans.mean(rows, logs));
  }

  static DataSet labelled(DataSet given, Units visible) {
    DataSet rows = Gaps.widened(given, visible);
    int[] known =
        IntStream.range(0, rows.rows())
            .filter(row -> Gaps.label(Gaps.cells(rows, row), visible) >= 0)
            .toArray();
    if (known.length == 0) {
      throw new BadInputException(
          "No validation row has a label, so predictions cannot be ranked; give `data.validation`"
              + " rows with their target.");
    }
    return rows.select(known);
  }

  private Inference inference(Model model) {
    return Inference.of(model).plugins(plugins).settings(engine).monitor(monitor);
  }
}
