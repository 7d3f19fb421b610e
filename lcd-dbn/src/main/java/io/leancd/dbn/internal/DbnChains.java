package io.leancd.dbn.internal;

import io.leancd.api.BadInputException;
import io.leancd.api.spi.States;
import io.leancd.core.internal.engine.Address;
import io.leancd.core.internal.engine.Chains;
import io.leancd.core.internal.engine.Machine;
import io.leancd.core.internal.engine.ModelChains;
import java.util.List;

/** Gibbs chains on a deep belief network's top RBM, from which samples descend layer by layer. */
final class DbnChains implements ModelChains {
  private final List<Chains> layers;
  private final Chains top;

  DbnChains(List<Machine> machines, int capacity, float temperature) {
    layers = machines.stream().map(machine -> new Chains(machine, capacity)).toList();
    top = layers.get(layers.size() - 1);
    for (Chains layer : layers) {
      layer.visibleField().setTemperature(temperature);
      layer.hiddenField().setTemperature(temperature);
    }
  }

  @Override
  public Chains bottom() {
    return layers.get(0);
  }

  @Override
  public void place(int first, int count) {
    for (Chains layer : layers) {
      layer.place(first, count);
      layer.restart();
    }
  }

  @Override
  public void begin(long key) {
    if (bottom().isClamped()) {
      throw new BadInputException(
          "A DBN cannot impute or hold cells, as its lower layers only generate downwards; use an"
              + " RBM or a DBM.");
    }
    for (int layer = 0; layer < layers.size(); layer++) {
      if (layer > 0) {
        copy(layers.get(layer - 1).hidden(), layers.get(layer).visible());
      }
      layers.get(layer).drawHidden(Address.with(key, layer));
    }
  }

  @Override
  public void step(long key) {
    top.drawVisible(Address.with(key, 0));
    top.drawHidden(Address.with(key, 1));
  }

  @Override
  public void descend(long key) {
    for (int layer = layers.size() - 1; layer > 0; layer--) {
      layers.get(layer).drawVisible(Address.with(key, layer));
      copy(layers.get(layer).visible(), layers.get(layer - 1).hidden());
    }
  }

  private static void copy(States from, States to) {
    for (int chain = 0; chain < from.chains(); chain++) {
      System.arraycopy(from.bits()[chain], 0, to.bits()[chain], 0, to.bits()[chain].length);
    }
  }
}
