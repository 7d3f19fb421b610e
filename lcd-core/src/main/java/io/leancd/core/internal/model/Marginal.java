package io.leancd.core.internal.model;

import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;

/**
 * The unnormalised probability of a deep machine's hidden layers 0, 2, …, which are <em>kept</em>.
 * Given those, all other units are independent, and are summed out. For one thread.
 */
final class Marginal {
  private final DeepMachine deep;
  private final List<Kept> kept = new ArrayList<>();
  private final List<Summed> summed = new ArrayList<>();

  /** {@code upward} and {@code downward} open the products of the weights below a hidden layer. */
  Marginal(
      DeepMachine deep,
      int capacity,
      IntFunction<LayerInputs> upward,
      IntFunction<LayerInputs> downward) {
    this.deep = deep;
    for (int layer = -1; layer < deep.depth(); layer++) {
      Units units = layer < 0 ? deep.layer(0).visible() : deep.layer(layer).hidden();
      if (layer % 2 == 0) {
        kept.add(new Kept(layer, VisibleLayer.of(units)));
      } else {
        Map<Integer, LayerInputs> neighbours = new TreeMap<>();
        if (layer > 0) {
          neighbours.put(layer - 1, upward.apply(layer));
        }
        if (layer + 1 < deep.depth()) {
          neighbours.put(layer + 1, downward.apply(layer + 1));
        }
        summed.add(new Summed(layer, VisibleLayer.of(units), neighbours, capacity));
      }
    }
  }

  /** Takes new states of the kept layers, which must stay as they are while they are weighed. */
  void given(IntFunction<States> hidden) {
    kept.forEach(layer -> layer.states = hidden.apply(layer.number));
    summed.forEach(layer -> layer.gather(hidden));
  }

  /** Writes each chain's log-weight under the machine itself. */
  void logWeights(double[] out) {
    logWeights(1, deep.biases(), out);
  }

  /** The same with the weights times {@code share} and other biases, the visible layer's first. */
  void logWeights(float share, float[][] biases, double[] out) {
    Arrays.fill(out, 0);
    for (Kept layer : kept) {
      for (int chain = 0; chain < out.length; chain++) {
        out[chain] += layer.units.logWeight(layer.states, chain, biases[layer.number + 1]);
      }
    }
    for (Summed layer : summed) {
      layer.field.setGain(share);
      layer.field.setBiases(biases[layer.number + 1]);
      for (int chain = 0; chain < out.length; chain++) {
        out[chain] += layer.units.logPartition(layer.inputs[chain], layer.field, chain);
      }
    }
  }

  private static final class Kept {
    private final int number;
    private final VisibleLayer units;
    private States states;

    Kept(int number, VisibleLayer units) {
      this.number = number;
      this.units = units;
      this.states = units.newStates(0);
    }
  }

  /** The visible layer has the number −1. */
  private static final class Summed {
    private final int number;
    private final VisibleLayer units;
    private final Map<Integer, LayerInputs> neighbours;
    private final float[][] inputs;
    private final Field field = new Field(1);

    Summed(int number, VisibleLayer units, Map<Integer, LayerInputs> neighbours, int capacity) {
      this.number = number;
      this.units = units;
      this.neighbours = neighbours;
      this.inputs = new float[capacity][States.padded(units.units().size())];
    }

    void gather(IntFunction<States> hidden) {
      Arrays.stream(inputs).forEach(row -> Arrays.fill(row, 0));
      neighbours.forEach(
          (neighbour, product) -> {
            float[][] part = product.inputs(hidden.apply(neighbour));
            for (int chain = 0; chain < inputs.length; chain++) {
              float[] sum = inputs[chain];
              Kernels.FLOATS.multiplyAdd(1, part[chain], sum, sum, sum.length);
            }
          });
    }
  }
}
