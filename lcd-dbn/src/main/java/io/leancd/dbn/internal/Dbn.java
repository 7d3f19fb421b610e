package io.leancd.dbn.internal;

import com.google.common.base.Suppliers;
import io.leancd.api.spi.States;
import io.leancd.core.internal.engine.EngineContext;
import io.leancd.core.internal.engine.Machine;
import io.leancd.core.internal.engine.ModelChains;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.stack.Stack;
import java.util.List;
import java.util.function.Supplier;

/** A deep belief network in use: {@code P(v, h¹, …) = P(v | h¹) P(h¹ | h²) … P_top}. */
final class Dbn implements Stack {
  private final List<Parameters> layers;
  private final EngineContext context;
  private final List<MasterWeights> weights;
  private final Supplier<List<Machine>> machines;

  Dbn(List<Parameters> layers, EngineContext context) {
    this.layers = layers;
    this.context = context;
    this.weights = layers.stream().map(MasterWeights::new).toList();
    this.machines = Suppliers.memoize(() -> layers.stream().map(context::machine).toList());
  }

  /** Each layer is given the probabilities of the one below. */
  @Override
  public Recognition recognition(int capacity) {
    List<Product> up = weights.stream().map(layer -> layer.upward(capacity)).toList();
    List<States> means =
        layers.stream().map(layer -> States.real(capacity, layer.hiddenSize())).toList();
    return (visible, wanted) -> {
      States below = visible;
      for (int layer = 0; layer <= wanted; layer++) {
        float[][] inputs = up.get(layer).inputs(below);
        float[] bias = layers.get(layer).hiddenBias();
        below = means.get(layer);
        below.resize(visible.chains());
        for (int row = 0; row < visible.chains(); row++) {
          Kernels.DRAWS.sigmoid(
              layers.get(layer).coupling(), inputs[row], bias, below.values()[row], bias.length);
        }
      }
      return below.values();
    };
  }

  @Override
  public ModelChains chains(int capacity, float temperature) {
    return new DbnChains(machines(), capacity, temperature);
  }

  @Override
  public List<Machine> machines() {
    return machines.get();
  }

  @Override
  public Density density() {
    return new DbnDensity(layers, weights, context);
  }
}
