package io.leancd.core.internal.update;

import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.core.testing.Textbook;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The direction of an update, in double precision and without regard to speed. Parameters are one
 * table: W, with a as a last column and b as a last row.
 */
final class PlainRule {
  private final Settings settings;
  private final int n;
  private final int m;
  private final double[] mu;
  private final double[] lambda;
  private final double[][] first;
  private final double[][] second;
  private int updates;

  PlainRule(Settings settings, double[] visibleMeans, int hidden) {
    this.settings = settings;
    n = visibleMeans.length;
    m = hidden;
    mu = settings.get(UpdateRule.CENTERING) ? visibleMeans : new double[n];
    lambda = new double[m];
    first = new double[n + 1][m + 1];
    second = new double[n + 1][m + 1];
  }

  static double[][] table(Rbm rbm) {
    int n = rbm.visible().size();
    int m = rbm.hiddenSize();
    double[][] table = new double[n + 1][m + 1];
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < m; j++) {
        table[i][j] = rbm.weight(i, j);
        table[n][j] = rbm.hiddenBias()[j];
      }
      table[i][m] = rbm.visibleBias()[i];
    }
    return table;
  }

  double[][] direction(Rbm rbm, float[][] dataRows, float[][] modelRows) {
    double[][] w = table(rbm);
    double[][] data = new Textbook(rbm).moments(dataRows);
    double[][] model = new Textbook(rbm).moments(modelRows);
    double c = Math.pow(rbm.visible().sigma(), -2);
    if (settings.get(UpdateRule.CENTERING)) {
      double slide = updates == 0 ? 1 : settings.get(UpdateRule.CENTERING_RATE);
      Arrays.setAll(lambda, j -> (1 - slide) * lambda[j] + slide * data[n][j]);
    }
    updates++;
    double[][] d = new double[n + 1][m + 1];
    for (int j = 0; j < m; j++) {
      int unit = j;
      double push =
          settings
                  .find(UpdateRule.SPARSITY_TARGET)
                  .map(target -> target - data[n][unit])
                  .orElse(0.0)
              * settings.get(UpdateRule.SPARSITY_COST);
      double absoluteSum = IntStream.range(0, n).mapToDouble(i -> Math.abs(w[i][unit])).sum();
      double pull =
          settings.get(UpdateRule.L1) + settings.get(UpdateRule.L1_SQUARED) * absoluteSum / n;
      for (int i = 0; i < n; i++) {
        double likelihood =
            c * (centred(data, i, j) - centred(model, i, j) + (data[i][m] - mu[i]) * push);
        d[i][j] =
            optimized(
                i,
                j,
                likelihood
                    - settings.get(UpdateRule.WEIGHT_DECAY) * w[i][j]
                    - pull * Math.signum(w[i][j]));
      }
      d[n][j] = optimized(n, j, data[n][j] - model[n][j] + push);
    }
    for (int i = 0; i < n; i++) {
      d[i][m] = optimized(i, m, c * (data[i][m] - model[i][m]));
      for (int j = 0; j < m; j++) {
        d[i][m] -= d[i][j] * lambda[j];
        d[n][j] -= c * d[i][j] * mu[i];
      }
    }
    return d;
  }

  /** The mean of (v − μ)(h − λ). */
  private double centred(double[][] moments, int i, int j) {
    return moments[i][j] - mu[i] * moments[n][j] - moments[i][m] * lambda[j] + mu[i] * lambda[j];
  }

  private double optimized(int i, int j, double gradient) {
    if (settings.get(UpdateRule.OPTIMIZER).equals("sgd")) {
      first[i][j] = settings.get(UpdateRule.MOMENTUM) * first[i][j] + gradient;
      return first[i][j];
    }
    first[i][j] = 0.9 * first[i][j] + 0.1 * gradient;
    second[i][j] = 0.999 * second[i][j] + 0.001 * gradient * gradient;
    double mean = first[i][j] / (1 - Math.pow(0.9, updates));
    return mean
        / (Math.sqrt(second[i][j] / (1 - Math.pow(0.999, updates)))
            + settings.get(UpdateRule.ADAM_EPSILON));
  }
}
