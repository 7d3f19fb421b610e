package io.leancd.core.testing;

import io.leancd.api.Rbm;
import io.leancd.api.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The mathematics of an RBM, plainly and in double precision: the oracle for the engine. */
public final class Textbook {
  private final Rbm rbm;
  private final float[] a;
  private final float[] b;

  public Textbook(Rbm rbm) {
    this.rbm = rbm;
    this.a = rbm.visibleBias();
    this.b = rbm.hiddenBias();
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
    if (columns.isEmpty() && rbm.visible().classes() > 0) {
      columns.add(IntStream.range(a.length - rbm.visible().classes(), a.length).toArray());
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

  /** E[h | v]. */
  public double[] hiddenProbabilities(float[] v) {
    return IntStream.range(0, b.length)
        .mapToDouble(j -> isBinary() ? sigmoid(hiddenField(v, j)) : unit(v, j).mean())
        .toArray();
  }

  private boolean isBinary() {
    return !rbm.hiddenType().isContinuous();
  }

  /** A continuous hidden unit, given v. */
  public PlainUnit unit(float[] v, int j) {
    return PlainUnit.of(rbm.hiddenType(), rbm.potential(), j, hiddenField(v, j));
  }

  /** E[v | h]. */
  public double[] visibleMeans(float[] h) {
    double[] inputs = visibleInputs(h);
    double[] means = new double[a.length];
    Arrays.setAll(means, i -> isGaussian(i) ? a[i] + inputs[i] : sigmoid(a[i] + inputs[i]));
    for (int[] column : columns()) {
      double logTotal = logSumExp(Arrays.stream(column).mapToDouble(i -> a[i] + inputs[i]));
      Arrays.stream(column).forEach(i -> means[i] = Math.exp(a[i] + inputs[i] - logTotal));
    }
    return means;
  }

  /** −log Σ exp(−E(v, h)) over h. */
  public double freeEnergy(float[] v) {
    return -sum(a.length, i -> ownTerm(i, v[i]))
        - sum(b.length, j -> isBinary() ? softplus(hiddenField(v, j)) : unit(v, j).logPartition());
  }

  private double hiddenField(float[] v, int j) {
    return b[j] + sum(a.length, i -> (double) v[i] * rbm.weight(i, j) / variance(i));
  }

  private double ownTerm(int i, double cell) {
    return isGaussian(i) ? -Math.pow(cell - a[i], 2) / (2 * variance(i)) : a[i] * cell;
  }

  private double variance(int i) {
    return Math.pow(rbm.visible().sigma(i), 2);
  }

  /** log Σ exp(−E(v, h)) over v. */
  public double logWeightOfHidden(float[] h) {
    float[] nothing = new float[a.length];
    Arrays.fill(nothing, Float.NaN);
    return logWeight(nothing, h);
  }

  /** log Σ exp(−E(v, h)) over the cells of v that are NaN. */
  public double logWeight(float[] v, float[] h) {
    double[] x = visibleInputs(h);
    double[] terms = new double[a.length];
    Arrays.setAll(
        terms,
        i ->
            !Float.isNaN(v[i])
                ? ownTerm(i, v[i]) + v[i] * x[i] / variance(i)
                : isGaussian(i)
                    ? (a[i] + x[i] / 2) * x[i] / variance(i)
                        + Math.log(2 * Math.PI * variance(i)) / 2
                    : softplus(a[i] + x[i]));
    for (int[] column : columns()) {
      if (Float.isNaN(v[column[0]])) {
        Arrays.stream(column).forEach(i -> terms[i] = 0);
        terms[column[0]] = logSumExp(Arrays.stream(column).mapToDouble(i -> a[i] + x[i]));
      }
    }
    return sum(a.length, i -> terms[i]) + sum(b.length, j -> (double) b[j] * h[j]);
  }

  /** The log of the unnormalised probability of the cells that are not NaN. */
  public double logWeightOfKnown(float[] v) {
    if (!isBinary()) {
      return logSumExp(fillings(v).mapToDouble(whole -> -freeEnergy(whole)));
    }
    return logSumExp(binaryStates(b.length).stream().mapToDouble(h -> logWeight(v, h)));
  }

  /** The visible states that have the cells which are not NaN. */
  public Stream<float[]> fillings(float[] v) {
    return visibleStates().stream()
        .filter(
            whole ->
                IntStream.range(0, v.length).allMatch(i -> Float.isNaN(v[i]) || v[i] == whole[i]));
  }

  /** The mean of a function of the hidden layer, given the cells that are not NaN. */
  public double given(float[] v, ToDoubleFunction<float[]> function) {
    double total = logWeightOfKnown(v);
    return binaryStates(b.length).stream()
        .mapToDouble(h -> Math.exp(logWeight(v, h) - total) * function.applyAsDouble(h))
        .sum();
  }

  /** By enumeration of the hidden layer or, if that is continuous, of the visible one. */
  public double logZ() {
    if (!isBinary()) {
      return logSumExp(visibleStates().stream().mapToDouble(v -> -freeEnergy(v)));
    }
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

  private boolean isGaussian(int unit) {
    return rbm.visible().type() == Units.Type.GAUSSIAN && unit < a.length - rbm.visible().classes();
  }

  private static double sum(int count, IntToDoubleFunction term) {
    double sum = 0;
    for (int index = 0; index < count; index++) {
      sum += term.applyAsDouble(index);
    }
    return sum;
  }
}
