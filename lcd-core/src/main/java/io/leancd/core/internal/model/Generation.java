package io.leancd.core.internal.model;

import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.List;

/**
 * The visible means given one hidden layer's states or means, for a block of rows on one thread.
 * Each layer is given the means of the one above. In a deep Boltzmann machine it also hears the one
 * below, so the pass is repeated, as mean field.
 */
public final class Generation {
  private static final int UNDIRECTED_SWEEPS = 50;

  private final List<PreparedLayer> layers;
  private final boolean undirected;
  private final List<VisibleLayer> units;
  private final List<LayerInputs> down;
  private final List<LayerInputs> up;

  /** Those of each RBM's lower units. */
  private final List<States> means;

  /** {@code layers} are those below the given one. */
  Generation(List<PreparedLayer> layers, boolean undirected, int capacity) {
    this.layers = layers;
    this.undirected = undirected && layers.size() > 1;
    units = layers.stream().map(layer -> VisibleLayer.of(layer.parameters().visible())).toList();
    down = layers.stream().map(layer -> layer.downward(capacity)).toList();
    up = layers.stream().map(layer -> layer.upward(capacity)).toList();
    means = units.stream().map(own -> States.real(capacity, own.units().size())).toList();
  }

  /** Valid until the next call. A row's result does not depend on the other rows. */
  public States visibleMeans(States given) {
    for (int sweep = 0; sweep < (undirected ? UNDIRECTED_SWEEPS : 1); sweep++) {
      States above = given;
      for (int layer = layers.size() - 1; layer >= 0; layer--) {
        above = update(layer, above, sweep > 0 && layer > 0);
      }
    }
    return means.get(0);
  }

  private States update(int layer, States above, boolean hearsBelow) {
    float[][] inputs = down.get(layer).inputs(above);
    if (hearsBelow) {
      float[][] below = up.get(layer - 1).inputs(means.get(layer - 1));
      float coupling = layers.get(layer - 1).parameters().coupling();
      for (int row = 0; row < above.chains(); row++) {
        Kernels.FLOATS.multiplyAdd(
            coupling, below[row], inputs[row], inputs[row], inputs[row].length);
      }
    }
    // Where layers are undirected, the lower RBM holds the bias that two share.
    Field field =
        new Field(
            1,
            undirected && layer > 0
                ? layers.get(layer - 1).parameters().hiddenBias()
                : layers.get(layer).parameters().visibleBias());
    States own = means.get(layer);
    own.resize(above.chains());
    for (int row = 0; row < above.chains(); row++) {
      units.get(layer).mean(inputs[row], field, row, own.values()[row]);
    }
    return own;
  }
}
