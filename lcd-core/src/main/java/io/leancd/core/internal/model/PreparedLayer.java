package io.leancd.core.internal.model;

import com.google.common.base.Suppliers;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.MachineFactory;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.gibbs.Rounding;
import io.leancd.core.internal.gibbs.Weights;
import io.leancd.core.internal.kernel.FloatMatrix;
import io.leancd.core.internal.kernel.NonZeros;
import io.leancd.core.internal.units.ChainStates;
import java.util.Optional;
import java.util.function.Supplier;

/** One RBM's parameters, and each other form of its weights, which is made once if it is needed. */
public final class PreparedLayer {
  /** Fewer rows of bits do not pay for a copy of the weights in panels. */
  private static final int FEWEST_FOR_LISTS = 32;

  private final Parameters parameters;
  private final Supplier<Weights> rounded;
  private final Supplier<Optional<String>> roundingWarning;
  private final Supplier<FloatMatrix> up;
  private final Supplier<FloatMatrix> down;

  PreparedLayer(Parameters parameters) {
    this.parameters = parameters;
    rounded = Suppliers.memoize(() -> new Weights(parameters));
    roundingWarning = Suppliers.memoize(() -> Rounding.warning(parameters));
    up = Suppliers.memoize(() -> FloatMatrix.of(parameters.weights(), parameters.hiddenSize()));
    down =
        Suppliers.memoize(
            () -> FloatMatrix.transposeOf(parameters.weights(), parameters.hiddenSize()));
  }

  Parameters parameters() {
    return parameters;
  }

  Machine machine(MachineFactory factory) {
    return factory.on(parameters, rounded.get());
  }

  public Optional<String> roundingWarning() {
    return roundingWarning.get();
  }

  /** By the master weights. Bits and real states that are equal give the same sums. */
  LayerInputs upward(int capacity) {
    float[][] sums = new float[capacity][parameters.hiddenBias().length];
    Supplier<NonZeros> lists =
        Suppliers.memoize(() -> new NonZeros(capacity, parameters.visible().size()));
    return from -> {
      if (from.chains() >= FEWEST_FOR_LISTS && lists.get().list(from)) {
        lists.get().product(up.get(), sums);
      } else if (from.isReal()) {
        up.get().product(from.values(), from.chains(), from.units(), sums);
      } else {
        for (int chain = 0; chain < from.chains(); chain++) {
          parameters.hiddenInputs(from, chain, sums[chain]);
        }
      }
      return sums;
    };
  }

  LayerInputs downward(int capacity) {
    float[][] unpacked = new float[capacity][parameters.hiddenSize()];
    float[][] sums = new float[capacity][parameters.visibleBias().length];
    return from -> {
      for (int chain = 0; chain < from.chains(); chain++) {
        ChainStates.write(from, chain, unpacked[chain]);
      }
      down.get().product(unpacked, from.chains(), from.units(), sums);
      return sums;
    };
  }
}
