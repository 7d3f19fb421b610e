package io.leancd.core.internal.model;

import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Floats;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The mathematics of tiny stacks, by enumeration in double precision. */
public record DeepTextbook(Model model) {
  public static final Map<String, Units> UNITS =
      Map.of(
          "binary", Units.binary(4),
          "gaussian", Units.gaussian(3, 0.8),
          "categorical", Units.categorical(List.of(3, 2)));

  /** A seeded stack, in which a DBM's shared biases agree. */
  public static DeepTextbook random(Model.Kind kind, String units, int depth) {
    int[] sizes = depth > 2 ? new int[] {3, 2, 2, 1} : new int[] {4, 3};
    List<Rbm> layers = new ArrayList<>();
    for (int layer = 0; layer < depth; layer++) {
      Units below = layer == 0 ? UNITS.get(units) : Units.binary(sizes[layer - 1]);
      double deviation = below.type() == Units.Type.GAUSSIAN ? 0.5 : 1.2;
      Rbm rbm = Fixtures.rbm(below, sizes[layer], deviation, 31 + layer);
      boolean shared = kind == Model.Kind.DBM && layer > 0;
      float[] bias = shared ? layers.get(layer - 1).hiddenBias() : rbm.visibleBias();
      layers.add(new Rbm(below, rbm.weights(), bias, rbm.hiddenBias()));
    }
    return new DeepTextbook(Model.of(kind, layers));
  }

  public Textbook layer(int layer) {
    return new Textbook(model.layers().get(layer));
  }

  int depth() {
    return model.layers().size();
  }

  /** Every joint state of the hidden layers. */
  public List<List<float[]>> hiddenStates() {
    return Lists.cartesianProduct(
        model.layers().stream().map(rbm -> Textbook.binaryStates(rbm.hiddenSize())).toList());
  }

  /** −E of one RBM. */
  private double harmony(int layer, float[] v, float[] h) {
    return -layer(layer).freeEnergy(v) + logProbability(layer(layer).hiddenProbabilities(v), h);
  }

  public static double logProbability(double[] means, float[] state) {
    return IntStream.range(0, state.length)
        .mapToDouble(j -> Math.log(state[j] == 1 ? means[j] : 1 - means[j]))
        .sum();
  }

  /** The unnormalised log-probability of the hidden layers, with the visible one summed out. */
  public double logWeight(List<float[]> h) {
    double sum = layer(0).logWeightOfHidden(h.get(0));
    for (int upper = 1; upper < depth(); upper++) {
      float[] shared = h.get(upper - 1);
      float[] bias = model.layers().get(upper).visibleBias();
      sum += harmony(upper, shared, h.get(upper));
      // A DBM has the shared bias once. In a DBN the RBM below gives only its conditional.
      sum -=
          model.kind() == Model.Kind.DBM
              ? IntStream.range(0, bias.length).mapToDouble(j -> bias[j] * shared[j]).sum()
              : layer(upper - 1).logWeightOfHidden(shared);
    }
    return sum;
  }

  public double logWeight(float[] v, List<float[]> h) {
    return logWeight(h) + harmony(0, v, h.get(0)) - layer(0).logWeightOfHidden(h.get(0));
  }

  public double logZ() {
    return Textbook.logSumExp(hiddenStates().stream().mapToDouble(this::logWeight));
  }

  public double logLikelihood(float[] v) {
    return Textbook.logSumExp(hiddenStates().stream().mapToDouble(h -> logWeight(v, h))) - logZ();
  }

  /** The expectation under the model of a function of E[v | h]. */
  public double overVisibleMeans(ToDoubleFunction<double[]> function) {
    double logZ = logZ();
    return hiddenStates().stream()
        .mapToDouble(
            h ->
                Math.exp(logWeight(h) - logZ)
                    * function.applyAsDouble(layer(0).visibleMeans(h.get(0))))
        .sum();
  }

  /** {@code Σ Q (log P(v, h) − log Q)}, where each layer's means under Q may follow from h. */
  double bound(float[] v, BiFunction<Integer, List<float[]>, double[]> means) {
    double sum = 0;
    for (List<float[]> h : hiddenStates()) {
      double logQ =
          IntStream.range(0, depth())
              .mapToDouble(layer -> logProbability(means.apply(layer, h), h.get(layer)))
              .sum();
      sum += Math.exp(logQ) * (logWeight(v, h) - logQ);
    }
    return sum - logZ();
  }

  public double dbnBound(float[] v) {
    return bound(
        v, (layer, h) -> layer(layer).hiddenProbabilities(layer == 0 ? v : h.get(layer - 1)));
  }

  /** A DBM's means after the doubled upward pass and some sweeps. */
  public double[][] meanField(float[] v, int sweeps) {
    double[][] means = new double[depth()][];
    for (int sweep = 0; sweep <= sweeps; sweep++) {
      for (int layer = 0; layer < depth(); layer++) {
        Rbm rbm = model.layers().get(layer);
        boolean top = layer == depth() - 1;
        double gain = (sweep == 0 && !top ? 2 : 1) / Math.pow(rbm.visible().sigma(), 2);
        double[] below = layer(layer).hiddenInputs(layer == 0 ? v : floats(means[layer - 1]));
        double[] above =
            sweep == 0 || top
                ? new double[below.length]
                : layer(layer + 1).visibleInputs(floats(means[layer + 1]));
        means[layer] =
            IntStream.range(0, below.length)
                .mapToDouble(
                    j -> Textbook.sigmoid(gain * below[j] + above[j] + rbm.hiddenBias()[j]))
                .toArray();
      }
    }
    return means;
  }

  public double dbmBound(float[] v, int sweeps) {
    double[][] means = meanField(v, sweeps);
    return bound(v, (layer, h) -> means[layer]);
  }

  public static float[] floats(double[] values) {
    return Floats.toArray(Doubles.asList(values));
  }
}
