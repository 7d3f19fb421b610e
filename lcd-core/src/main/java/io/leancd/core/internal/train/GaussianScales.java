package io.leancd.core.internal.train;

import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.gibbs.Weights;
import io.leancd.core.internal.kernel.FloatKernels;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.plan.StagePlan;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.rows.KnownMoments;
import io.leancd.core.internal.statistics.Statistics;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.units.UnitTypes;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Trains Gaussian units on {@code x = (v − m) / σ}, with m the rows' mean, so that one rate suits
 * every column and a change of σ disturbs no chain.
 *
 * <p>Since {@code log P(v) = log P(x) − Σ log σ}, the slope in log σᵢ is the data's mean of {@code
 * xᵢ (xᵢ − aᵢ − (W E[h | x])ᵢ) − 1}, which needs no samples of the model.
 */
public final class GaussianScales implements Scales {
  /**
   * The least σ, as a share of its column's deviation: a column of few values would drive it to 0.
   */
  private static final double FLOOR = 0.1;

  /** The share of Newton's step that is taken, and the most by which a variance shrinks. */
  private static final double RATE = 0.2;

  private static final double MOST_SHRINKING = 0.1;

  /**
   * A batch's mean square varies as the kurtosis over its rows, so a column with rare large cells
   * is averaged over many batches.
   */
  private static final double STEADINESS = 10;

  private final Units standard;
  private final float[] centres;
  private final float[] sigmas;
  private final float[] floors;
  private final double[] deviations;
  private final double[] rates;
  private final boolean learns;
  private final ThreadTeam team;

  /** Without a model to start from, σ begins as given, or at each column's deviation. */
  public GaussianScales(StagePlan plan, DataSet rows, Optional<Model> start, ThreadTeam team) {
    this.team = team;
    standard = plan.visible();
    boolean given = plan.settings().has(TrainingSettings.SIGMA);
    learns = !given && plan.objective().generativeWeight() > 0;
    KnownMoments moments = KnownMoments.of(rows);
    sigmas = UnitTypes.sigmas(start.map(model -> model.bottom().visible()).orElse(standard));
    centres = new float[sigmas.length];
    floors = new float[sigmas.length];
    deviations = moments.deviations();
    rates =
        Arrays.stream(learns ? moments.kurtoses(rows) : new double[0])
            .map(kurtosis -> RATE / (1 + STEADINESS * kurtosis / plan.pace().batch()))
            .toArray();
    for (int unit = 0; unit < sigmas.length; unit++) {
      float deviation = (float) moments.deviations()[unit];
      centres[unit] = (float) moments.means()[unit];
      if (start.isEmpty()) {
        sigmas[unit] =
            given || deviation == 0
                ? plan.settings().get(TrainingSettings.SIGMA).floatValue()
                : deviation;
      }

      floors[unit] = Math.min(sigmas[unit], (float) (FLOOR * deviation));
    }
  }

  @Override
  public void inward(float[] cells) {
    for (int unit = 0; unit < sigmas.length; unit++) {
      cells[unit] = (cells[unit] - centres[unit]) / sigmas[unit];
    }
  }

  @Override
  public Batch inward(Batch batch) {
    return batch.changed((cells, row) -> inward(cells));
  }

  @Override
  public double[] inward(double[] means) {
    double[] centred = means.clone();
    Arrays.fill(centred, 0, sigmas.length, 0);
    return centred;
  }

  @Override
  public Model inward(Model model) {
    return Model.of(inward(model.bottom()))
        .withLadder(model.ladder().stream().map(this::inward).toList());
  }

  private Rbm inward(Rbm rbm) {
    float[][] weights = rbm.weights();
    float[] visibleBias = rbm.visibleBias();
    inward(visibleBias);
    for (int unit = 0; unit < sigmas.length; unit++) {
      scale(weights[unit], 1.0 / sigmas[unit]);
    }
    return new Rbm(standard, weights, visibleBias, shifted(rbm.hiddenBias(), weights, 1));
  }

  @Override
  public Model outward(Model model) {
    Units units = UnitTypes.withSigmas(standard, sigmas);
    return Model.of(outward(model.bottom(), units))
        .withMetadata(model.metadata())
        .withLadder(model.ladder().stream().map(rung -> outward(rung, units)).toList())
        .withEquilibrium(
            model
                .equilibrium()
                .map(
                    states ->
                        DataSet.of(
                            IntStream.range(0, states.rows())
                                .mapToObj(row -> outward(Gaps.cells(states, row)))
                                .toArray(float[][]::new))));
  }

  private Rbm outward(Rbm rbm, Units units) {
    float[][] weights = rbm.weights();
    float[] hiddenBias = shifted(rbm.hiddenBias(), weights, -1);
    for (int unit = 0; unit < sigmas.length; unit++) {
      scale(weights[unit], sigmas[unit]);
    }
    return new Rbm(units, weights, outward(rbm.visibleBias()), hiddenBias);
  }

  private float[] outward(float[] cells) {
    for (int unit = 0; unit < sigmas.length; unit++) {
      cells[unit] = centres[unit] + sigmas[unit] * cells[unit];
    }
    return cells;
  }

  private static void scale(float[] row, double factor) {
    for (int unit = 0; unit < row.length; unit++) {
      row[unit] = (float) (row[unit] * factor);
    }
  }

  /**
   * Hidden biases, with the input that the centres give through the stage's weights added or taken
   * away.
   */
  private float[] shifted(float[] hiddenBias, float[][] weights, int sign) {
    for (int hidden = 0; hidden < hiddenBias.length; hidden++) {
      double input = 0;
      for (int unit = 0; unit < sigmas.length; unit++) {
        input += (double) centres[unit] / sigmas[unit] * weights[unit][hidden];
      }
      hiddenBias[hidden] = (float) (hiddenBias[hidden] + sign * input);
    }
    return hiddenBias;
  }

  @Override
  public double logVolume() {
    return sigmas.length * StrictMath.log(Units.gaussian(sigmas).sigma());
  }

  @Override
  public void learn(Statistics data, Parameters parameters, double share) {
    if (!learns) {
      return;
    }
    double[] slopes = slopes(data, parameters, team);
    for (int unit = 0; unit < sigmas.length; unit++) {
      // Linear in the slope, with a curvature that no batch decides, so that rare large cells count
      // in full.
      double spread = deviations[unit] / sigmas[unit];
      double growth = 2 * share * rates[unit] * slopes[unit] / (1 + spread * spread);
      sigmas[unit] =
          Math.max(
              floors[unit],
              (float) (sigmas[unit] * Math.sqrt(1 + Math.max(-MOST_SHRINKING, growth))));
    }
  }

  /** The mean log-likelihood's slope in each log σ. */
  static double[] slopes(Statistics data, Parameters parameters, ThreadTeam team) {
    double[] slopes = new double[parameters.visible().size() - parameters.visible().classes()];
    team.run(
        States.padded(slopes.length) / Weights.GROUP,
        team.threadsFor(data.cycles()),
        (group, thread) -> {
          float[][] products = new float[Weights.GROUP][parameters.hiddenBias().length];
          float[] means = new float[Weights.GROUP];
          float[] partials = new float[FloatKernels.DOT_LANES];

          data.addGroup(group, 1, products, means, thread);
          for (int within = 0, unit = group * Weights.GROUP;
              within < Weights.GROUP && unit < slopes.length;
              within++, unit++) {
            float[] weights = parameters.weights()[unit];
            slopes[unit] =
                data.meanSquare(unit)
                    - (double) parameters.visibleBias()[unit] * means[within]
                    - Kernels.FLOATS.dot(weights, products[within], weights.length, partials)
                    - 1;
          }
        });
    return slopes;
  }

  @Override
  public float[] state() {
    return sigmas;
  }
}
