package io.leancd.core.internal.model;

import io.leancd.api.BadInputException;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Chains;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.units.ChainStates;
import java.util.List;

/** Gibbs chains on the top RBM, from which samples descend through any layers below it. */
final class BeliefChains implements ModelChains {
  private final List<Chains> layers;
  private final Chains top;

  BeliefChains(List<Machine> machines, int capacity, float temperature) {
    layers = machines.stream().map(machine -> new Chains(machine, capacity)).toList();
    top = layers.get(layers.size() - 1);
    layers.forEach(layer -> layer.setTemperature(temperature));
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
    if (layers.size() > 1 && bottom().isClamped()) {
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
      ChainStates.copy(from, chain, to, chain);
    }
  }
}
