package io.leancd.core.internal.model;

import com.google.common.base.Suppliers;
import io.leancd.api.Rbm;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.MachineFactory;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.likelihood.RbmDensity;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.HiddenLayer;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * {@code P(v, h¹, …) = P(v | h¹) P(h¹ | h²) … P_top}. With one layer, that is the top RBM itself.
 */
final class BeliefNetwork implements PreparedModel {
  private final List<PreparedLayer> layers;
  private final float upwardGain;
  private final Supplier<List<Parameters>> ladder;

  /** {@code upwardGain} is a factor on recognition's inputs, such as a pretraining's doubling. */
  BeliefNetwork(List<Parameters> layers, List<Rbm> ladder, float upwardGain) {
    this.ladder = Suppliers.memoize(() -> ladder.stream().map(Parameters::of).toList());
    this.layers = layers.stream().map(PreparedLayer::new).toList();
    this.upwardGain = upwardGain;
  }

  @Override
  public List<PreparedLayer> layers() {
    return layers;
  }

  /** Each layer is given the means of the one below. */
  @Override
  public Recognition recognition(int capacity) {
    List<UnaryOperator<States>> steps =
        layers.stream().map(layer -> upward(layer, capacity)).toList();
    return (visible, wanted) -> {
      States states = visible;
      for (int layer = 0; layer <= wanted; layer++) {
        states = steps.get(layer).apply(states);
      }
      return states;
    };
  }

  private UnaryOperator<States> upward(PreparedLayer layer, int capacity) {
    Parameters parameters = layer.parameters();
    LayerInputs up = layer.upward(capacity);
    HiddenLayer hidden = parameters.hiddenLayer();
    Field field = new Field(upwardGain * parameters.coupling(), parameters.hiddenBias());
    States means = States.real(capacity, parameters.hiddenSize());
    return below -> {
      float[][] inputs = up.inputs(below);
      means.resize(below.chains());
      for (int row = 0; row < below.chains(); row++) {
        hidden.mean(inputs[row], field, row, means.values()[row]);
      }
      return means;
    };
  }

  @Override
  public Generation generation(int layer, int capacity) {
    return new Generation(layers.subList(0, layer + 1), false, capacity);
  }

  @Override
  public ModelChains chains(List<Machine> machines, int capacity, float temperature) {
    return new BeliefChains(machines, capacity, temperature);
  }

  @Override
  public Density ofCompleteRows(MachineFactory factory, long seed) {
    PreparedLayer top = layers.get(layers.size() - 1);
    Density ofTop =
        new RbmDensity(top.parameters(), ladder, factory, () -> top.machine(factory), seed);
    return layers.size() == 1 ? ofTop : new BeliefDensity(layers, ofTop, seed);
  }
}
