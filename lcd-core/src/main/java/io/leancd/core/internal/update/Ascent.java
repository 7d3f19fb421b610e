package io.leancd.core.internal.update;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Floats;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.gibbs.Weights;
import io.leancd.core.internal.io.SavedState;
import io.leancd.core.internal.kernel.FloatKernels;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.statistics.Statistics;
import io.leancd.core.internal.threads.PerThread;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * From the two phases to the direction in which the parameters move.
 *
 * <p>With c the coupling, the gradient of the mean log-likelihood is {@code c Δ⟨v hᵀ⟩} for W,
 * {@code c Δ⟨v⟩} for a and {@code Δ⟨h⟩} for b, each Δ being data minus model. Centring, the
 * sparsity target, the penalties and the optimizer then act on it, a group of rows at a time, while
 * it is in the cache.
 */
final class Ascent {
  private final Machine machine;
  private final VisibleLayer visibleLayer;
  private final boolean symmetric;
  private final float coupling;
  private final boolean biases;
  private final boolean bottom;
  private final @Nullable Centering centering;
  private final @Nullable PotentialAscent potential;
  private final Optional<Double> sparsityTarget;
  private final float sparsityCost;
  private final Penalties penalties;
  private final Optimizer weightOptimizer;
  private final Optimizer visibleOptimizer;
  private final Optimizer hiddenOptimizer;
  private final float[] visibleGradient;
  private final float[] hiddenGradient;
  private final float[] sparsityPush;
  private final PerThread<Scratch> scratch = new PerThread<>(Scratch::new);
  private @Nullable GradientTrace trace;
  private @Nullable Statistics ofTarget;
  private float weight = 1;

  Ascent(UpdateRule rule, Machine machine, double[] visibleMeans) {
    this(rule, machine, Floats.toArray(Doubles.asList(rule.visibleOffsets(visibleMeans))), true);
  }

  /** For the next weights up in a deep machine, whose visible layer is the hidden one below. */
  Ascent(UpdateRule rule, Machine machine, Ascent below) {
    this(
        rule,
        machine,
        below.centering == null ? new float[0] : below.centering.hiddenOffsets(),
        false);
  }

  private Ascent(UpdateRule rule, Machine machine, float[] visibleOffsets, boolean bottom) {
    Parameters parameters = machine.parameters();
    this.machine = machine;
    this.bottom = bottom;
    coupling = parameters.coupling();
    visibleLayer = VisibleLayer.of(parameters.visible());
    symmetric = rule.symmetric();
    potential =
        parameters.hiddenType().isContinuous() ? new PotentialAscent(rule, parameters) : null;
    biases = rule.biases();
    centering = rule.centering() ? new Centering(rule, machine, visibleOffsets) : null;
    sparsityTarget = rule.sparsityTarget();
    sparsityCost = rule.sparsityCost();
    penalties = new Penalties(rule, parameters.weights());
    visibleGradient = new float[parameters.visibleBias().length];
    hiddenGradient = new float[parameters.hiddenBias().length];
    sparsityPush = new float[hiddenGradient.length];
    weightOptimizer = Optimizer.of(rule, parameters.visible().size(), hiddenGradient.length);
    visibleOptimizer = Optimizer.of(rule, 1, visibleGradient.length);
    hiddenOptimizer = Optimizer.of(rule, 1, hiddenGradient.length);
  }

  /** From now on, the gradient is this live one plus so much of the likelihood's. */
  void addSlope(Statistics slope, float generativeWeight) {
    ofTarget = slope;
    weight = generativeWeight;
  }

  /** Called before the groups of each update. */
  void begin(Statistics data, Statistics model, long update) {
    for (int j = 0; j < hiddenGradient.length; j++) {
      hiddenGradient[j] = weight * (data.hiddenMean()[j] - model.hiddenMean()[j]);
    }
    if (ofTarget != null) {
      Kernels.FLOATS.multiplyAdd(
          1, ofTarget.hiddenMean(), hiddenGradient, hiddenGradient, hiddenGradient.length);
    }
    if (sparsityTarget.isPresent()) {
      float target = sparsityTarget.get().floatValue();
      for (int j = 0; j < machine.parameters().hiddenSize(); j++) {
        sparsityPush[j] = sparsityCost * (target - data.hiddenMean()[j]);
      }
    }
    if (centering != null) {
      centering.begin(data.hiddenMean(), update);
    }
    if (potential != null) {
      potential.direct(data, model, weight, ofTarget, update);
    }
    penalties.begin();
    weightOptimizer.begin(update);
    visibleOptimizer.begin(update);
    hiddenOptimizer.begin(update);
  }

  /** Finds the direction of one group's weights, and hands each row to {@code sink}. */
  void group(int group, Statistics data, Statistics model, RowSink sink, int thread) {
    Scratch own = scratch.get(thread);
    int first = group * Weights.GROUP;
    int units = Math.min(Weights.GROUP, machine.parameters().visible().size() - first);
    data.addGroup(group, weight * coupling, own.gradient, own.dataMean, thread);
    model.addGroup(group, -weight * coupling, own.gradient, own.modelMean, thread);
    if (ofTarget != null) {
      ofTarget.addGroup(group, 1, own.gradient, own.targetSlope, thread);
    }
    for (int within = 0; within < units; within++) {
      int unit = first + within;
      float[] row = own.gradient[within];
      visibleGradient[unit] =
          weight * visibleLayer.biasGradient(own.dataMean[within], own.modelMean[within])
              + own.targetSlope[within];
      if (sparsityTarget.isPresent()) {
        // As in Hinton's practical guide, weights are pushed with the bias, by the mean input.
        float input =
            own.dataMean[within] - (centering == null ? 0 : centering.visibleOffset(unit));
        Kernels.FLOATS.multiplyAdd(coupling * input, sparsityPush, row, row, row.length);
      }
      if (centering != null) {
        centering.center(unit, row, visibleGradient[unit], coupling, hiddenGradient);
      }
      penalties.apply(unit, row);
      if (trace != null) {
        trace.weights(unit, row, own.dot);
      }
      weightOptimizer.direct(unit, row);
      if (centering != null) {
        centering.note(unit, row, own.dot);
      }
      sink.accept(unit, row);
      Arrays.fill(row, 0);
    }
  }

  /** Called after all groups; then {@link #visibleDirection} and {@link #hiddenDirection} hold. */
  void end() {
    if (!biases) {
      Arrays.fill(visibleGradient, 0);
      Arrays.fill(hiddenGradient, 0);
      return;
    }
    Kernels.FLOATS.multiplyAdd(
        1, sparsityPush, hiddenGradient, hiddenGradient, hiddenGradient.length);
    if (symmetric) {
      Arrays.fill(hiddenGradient, 0);
    }
    if (!bottom || symmetric) {
      // The ascent below has taken this gradient as that of its hidden bias, or the weights decide
      // the bias.
      Arrays.fill(visibleGradient, 0);
    }
    if (trace != null) {
      trace.biases(visibleGradient, hiddenGradient);
    }
    visibleOptimizer.direct(0, visibleGradient);
    hiddenOptimizer.direct(0, hiddenGradient);
    if (centering != null) {
      centering.uncenter(machine, visibleGradient, hiddenGradient);
    }
  }

  /** From this call on, every gradient is traced. */
  GradientTrace trace() {
    if (trace == null) {
      trace = new GradientTrace(machine.parameters().blank());
    }
    return trace;
  }

  void halt() {
    List.of(weightOptimizer, visibleOptimizer, hiddenOptimizer).forEach(Optimizer::halt);
    potential().ifPresent(PotentialAscent::halt);
  }

  Optional<PotentialAscent> potential() {
    return Optional.ofNullable(potential);
  }

  float[] visibleDirection() {
    return visibleGradient;
  }

  float[] hiddenDirection() {
    return hiddenGradient;
  }

  void describe(SavedState saved) {
    weightOptimizer.describe(saved.under("weights"));
    visibleOptimizer.describe(saved.under("visible_bias"));
    hiddenOptimizer.describe(saved.under("hidden_bias"));
    if (centering != null) {
      centering.describe(saved);
    }
    potential().ifPresent(own -> own.describe(saved.under("potential")));
    SavedState last = saved.under("last_gradient");
    if (saved.isRestoring() ? !last.lacks("weights") : trace != null) {
      trace().describe(last);
    }
  }

  /** Takes one row of the weights' direction, which is valid during the call. */
  @FunctionalInterface
  interface RowSink {
    void accept(int unit, float[] direction);
  }

  private final class Scratch {
    final float[][] gradient = new float[Weights.GROUP][hiddenGradient.length];
    final float[] dataMean = new float[Weights.GROUP];
    final float[] modelMean = new float[Weights.GROUP];
    final float[] targetSlope = new float[Weights.GROUP];
    final float[] dot = new float[FloatKernels.DOT_LANES];
  }
}
