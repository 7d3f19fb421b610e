package io.leancd.core.testing;

import io.leancd.api.Rbm;
import io.leancd.api.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The mathematics of an RBM, plainly and in double precision: the oracle for the engine. */
public final class Textbook {
  private final Rbm rbm;
  private final float[] a;
  private final float[] b;
  private final double variance;

  public Textbook(Rbm rbm) {
    this.rbm = rbm;
    this.a = rbm.visibleBias();
    this.b = rbm.hiddenBias();
    this.variance = rbm.visible().sigma() * rbm.visible().sigma();
  }

  public static double sigmoid(double x) {
    return 1 / (1 + Math.exp(-x));
  }

  public static double softplus(double x) {
    return Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
  }

  public static double logSumExp(DoubleStream terms) {
    return terms
        .reduce((x, y) -> Math.max(x, y) + Math.log1p(Math.exp(-Math.abs(x - y))))
        .orElseThrow();
  }

  /** All states of some binary units, counting up with the first unit as the highest digit. */
  public static List<float[]> binaryStates(int units) {
    List<float[]> states = new ArrayList<>();
    for (int number = 0; number < 1 << units; number++) {
      float[] state = new float[units];
      for (int unit = 0; unit < units; unit++) {
        state[unit] = number >> (units - 1 - unit) & 1;
      }
      states.add(state);
    }
    return states;
  }

  /** All states of a small binary or categorical visible layer. */
  public List<float[]> visibleStates() {
    return binaryStates(a.length).stream()
        .filter(
            v ->
                columns().stream()
                    .allMatch(column -> Arrays.stream(column).mapToDouble(i -> v[i]).sum() == 1))
        .toList();
  }

  /** The units of each categorical column. */
  private List<int[]> columns() {
    List<int[]> columns = new ArrayList<>();
    int first = 0;
    for (int states : rbm.visible().categories()) {
      columns.add(IntStream.range(first, first + states).toArray());
      first += states;
    }
    return columns;
  }

  /** Wᵀv. */
  public double[] hiddenInputs(float[] v) {
    return IntStream.range(0, b.length)
        .mapToDouble(j -> sum(a.length, i -> (double) v[i] * rbm.weight(i, j)))
        .toArray();
  }

  /** Wh. */
  public double[] visibleInputs(float[] h) {
    return IntStream.range(0, a.length)
        .mapToDouble(i -> sum(b.length, j -> (double) h[j] * rbm.weight(i, j)))
        .toArray();
  }

  /** P(h = 1 | v). */
  public double[] hiddenProbabilities(float[] v) {
    double[] inputs = hiddenInputs(v);
    return IntStream.range(0, b.length)
        .mapToDouble(j -> sigmoid(b[j] + inputs[j] / variance))
        .toArray();
  }

  /** E[v | h]. */
  public double[] visibleMeans(float[] h) {
    double[] inputs = visibleInputs(h);
    double[] means = new double[a.length];
    Arrays.setAll(means, i -> isGaussian() ? a[i] + inputs[i] : sigmoid(a[i] + inputs[i]));
    for (int[] column : columns()) {
      double logTotal = logSumExp(Arrays.stream(column).mapToDouble(i -> a[i] + inputs[i]));
      Arrays.stream(column).forEach(i -> means[i] = Math.exp(a[i] + inputs[i] - logTotal));
    }
    return means;
  }

  /** −log Σ exp(−E(v, h)) over h. */
  public double freeEnergy(float[] v) {
    double[] inputs = hiddenInputs(v);
    double own =
        sum(
            a.length,
            i ->
                isGaussian()
                    ? Math.pow((double) v[i] - a[i], 2) / (2 * variance)
                    : -(double) a[i] * v[i]);
    return own - sum(b.length, j -> softplus(b[j] + inputs[j] / variance));
  }

  /** log Σ exp(−E(v, h)) over v. */
  public double logWeightOfHidden(float[] h) {
    double[] x = visibleInputs(h);
    double visible =
        switch (rbm.visible().type()) {
          case BINARY -> sum(a.length, i -> softplus(a[i] + x[i]));
          case GAUSSIAN ->
              sum(
                  a.length,
                  i -> (a[i] + x[i] / 2) * x[i] / variance + Math.log(2 * Math.PI * variance) / 2);
          case CATEGORICAL ->
              columns().stream()
                  .mapToDouble(
                      column -> logSumExp(Arrays.stream(column).mapToDouble(i -> a[i] + x[i])))
                  .sum();
        };
    return visible + sum(b.length, j -> (double) b[j] * h[j]);
  }

  /** By enumeration of the hidden layer. */
  public double logZ() {
    return logSumExp(binaryStates(b.length).stream().mapToDouble(this::logWeightOfHidden));
  }

  /** The mean of log P(v). */
  public double logLikelihood(float[]... rows) {
    return -Arrays.stream(rows).mapToDouble(this::freeEnergy).average().orElseThrow() - logZ();
  }

  /**
   * The mean of v P(h | v)ᵀ over some rows, with the means of v in a last column and h in a last
   * row.
   */
  public double[][] moments(float[]... rows) {
    double[][] moments = new double[a.length + 1][b.length + 1];
    for (float[] v : rows) {
      double[] h = hiddenProbabilities(v);
      addOuter(moments, 1.0 / rows.length, i -> v[i], j -> h[j]);
    }
    return moments;
  }

  /** The same moments under the model. */
  public double[][] modelMoments() {
    double[][] moments = new double[a.length + 1][b.length + 1];
    double logZ = logZ();
    for (float[] h : binaryStates(b.length)) {
      double[] v = visibleMeans(h);
      addOuter(moments, Math.exp(logWeightOfHidden(h) - logZ), i -> v[i], j -> h[j]);
    }
    return moments;
  }

  private void addOuter(
      double[][] into, double share, IntToDoubleFunction v, IntToDoubleFunction h) {
    for (int i = 0; i <= a.length; i++) {
      for (int j = 0; j <= b.length; j++) {
        into[i][j] +=
            share
                * (i < a.length ? v.applyAsDouble(i) : 1)
                * (j < b.length ? h.applyAsDouble(j) : 1);
      }
    }
  }

  private boolean isGaussian() {
    return rbm.visible().type() == Units.Type.GAUSSIAN;
  }

  private static double sum(int count, IntToDoubleFunction term) {
    return IntStream.range(0, count).mapToDouble(term).sum();
  }
}
