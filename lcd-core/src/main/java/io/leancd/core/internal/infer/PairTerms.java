package io.leancd.core.internal.infer;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.FloatKernels;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.threads.Sweep;
import java.util.Arrays;

/**
 * The terms of second order in an RBM's log-probability: J(u, v) = Σ over hidden units of w(u) w(v)
 * Var(h), in the zero-sum gauge (Tubiana, Cocco and Monasson 2019).
 */
public final class PairTerms {
  /** Their pairs fill a few hundred megabytes. */
  private static final int MOST_COLUMNS = 5000;

  private final Units units;

  /** The weights times each hidden unit's deviation, so that a coupling is a dot product. */
  private final float[][] scaled;

  /** Refuses a model before any work is done for it. */
  public static void requireFit(Model model) {
    if (model.layers().size() > 1) {
      throw new BadInputException(
          "Couplings are those of an RBM, and this model is a stack; train one layer.");
    }
    int columns = model.bottom().visible().withoutClasses().columns();
    if (columns < 2 || columns > MOST_COLUMNS) {
      throw new BadInputException(
          "Couplings need 2 to %d columns, but the model has %d; train on others, as `data.sites` or `data.columns` chooses."
              .formatted(MOST_COLUMNS, columns));
    }
  }

  public PairTerms(Rbm rbm, double[] variances) {
    units = rbm.visible().withoutClasses();
    Rbm gauged = rbm.inZeroSumGauge();
    scaled = new float[units.size()][States.padded(variances.length)];
    for (int unit = 0; unit < scaled.length; unit++) {
      double variance = units.sigma(unit) * units.sigma(unit);
      for (int hidden = 0; hidden < variances.length; hidden++) {
        scaled[unit][hidden] =
            (float) (gauged.weight(unit, hidden) / variance * Math.sqrt(variances[hidden]));
      }
    }
  }

  /** One unit's coupling with each, but for those of its own column, which are zero. */
  public double[] of(int unit) {
    double[] couplings = new double[units.size()];
    float[] partials = new float[FloatKernels.DOT_LANES];
    for (int column = 0; column < units.columns(); column++) {
      int from = units.firstUnit(column);
      int to = units.firstUnit(column + 1);
      for (int other = from; other < to && (unit < from || unit >= to); other++) {
        couplings[other] = between(unit, other, partials);
      }
    }
    return couplings;
  }

  public int units() {
    return units.size();
  }

  private double between(int unit, int other, float[] partials) {
    return Kernels.FLOATS.dot(scaled[unit], scaled[other], scaled[unit].length, partials);
  }

  /**
   * For each pair of columns, the Frobenius norm of their couplings less the average product (Dunn,
   * Wahl and Gloor 2008); zero on the diagonal.
   */
  public double[][] scores(Sweep sweep) {
    int columns = units.columns();
    double[][] scores = new double[columns][columns];
    sweep.run(
        "couplings",
        columns,
        (double) units.size() * units.size() / columns * (scaled[0].length / 16.0 + 10),
        () -> {
          float[] partials = new float[FloatKernels.DOT_LANES];
          return column -> {
            for (int other = 0; other < column; other++) {
              scores[column][other] = norm(column, other, partials);
              scores[other][column] = scores[column][other];
            }
          };
        });
    double[] sums =
        Arrays.stream(scores)
            .mapToDouble(row -> Arrays.stream(row).reduce(0, Double::sum))
            .toArray();
    double total = Arrays.stream(sums).reduce(0, Double::sum);
    for (int column = 0; column < columns && total > 0; column++) {
      for (int other = 0; other < columns; other++) {
        scores[column][other] -= column == other ? 0 : sums[column] * sums[other] / total;
      }
    }
    return scores;
  }

  private double norm(int column, int other, float[] partials) {
    double squares = 0;
    for (int unit = units.firstUnit(column); unit < units.firstUnit(column + 1); unit++) {
      for (int partner = units.firstUnit(other); partner < units.firstUnit(other + 1); partner++) {
        double coupling = between(unit, partner, partials);
        squares += coupling * coupling;
      }
    }
    return Math.sqrt(squares);
  }
}
