package io.leancd.core.internal.model;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.kernel.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The live parameters of a Boltzmann machine of one or more hidden layers. Hidden layer {@code l},
 * from 0, is the hidden side of {@code layers.get(l)}, which holds its bias, and the visible side
 * of the next.
 */
public record DeepMachine(List<Parameters> layers) {
  /**
   * @throws BadInputException if the two RBMs that meet at a layer disagree on its bias
   */
  public static DeepMachine of(Model model) {
    List<Rbm> rbms = model.layers();
    for (int upper = 1; upper < rbms.size(); upper++) {
      if (!Arrays.equals(rbms.get(upper - 1).hiddenBias(), rbms.get(upper).visibleBias())) {
        throw new BadInputException(
            "In a DBM, layers.%d.hidden_bias and layers.%d.visible_bias are one bias; make them equal."
                .formatted(upper - 1, upper));
      }
    }
    List<Parameters> layers = rbms.stream().map(Parameters::of).toList();
    layers.stream().skip(1).forEach(upper -> Arrays.fill(upper.visibleBias(), 0));
    return new DeepMachine(layers);
  }

  /** The number of hidden layers. */
  public int depth() {
    return layers.size();
  }

  public Parameters layer(int layer) {
    return layers.get(layer);
  }

  /** The live biases of all layers, the visible one first. */
  float[][] biases() {
    return Stream.concat(
            Stream.of(layer(0).visibleBias()), layers.stream().map(Parameters::hiddenBias))
        .toArray(float[][]::new);
  }

  /** Moves whatever an upper RBM has as its visible bias into the bias of the shared layer. */
  public void gatherBiases() {
    for (int upper = 1; upper < depth(); upper++) {
      float[] shared = layer(upper - 1).hiddenBias();
      Kernels.FLOATS.multiplyAdd(1, layer(upper).visibleBias(), shared, shared, shared.length);
      Arrays.fill(layer(upper).visibleBias(), 0);
    }
  }

  /** With one hidden layer, that is an RBM. */
  public Model toModel() {
    List<Rbm> rbms = new ArrayList<>(List.of(layer(0).toRbm()));
    for (int upper = 1; upper < depth(); upper++) {
      Rbm own = layer(upper).toRbm();
      rbms.add(
          new Rbm(
              own.visible(), own.weights(), rbms.get(upper - 1).hiddenBias(), own.hiddenBias()));
    }
    return Model.of(Model.Kind.DBM, rbms);
  }
}
