package io.leancd.core.internal.infer;

import io.leancd.core.internal.engine.Address;
import io.leancd.core.internal.engine.Chains;
import io.leancd.core.internal.engine.Machine;
import io.leancd.core.internal.engine.ModelChains;
import java.util.List;

/** The chains of a model of one layer. */
record RbmChains(Chains bottom) implements ModelChains {
  /** The source of such chains. */
  record OfMachine(Machine machine) implements Source {
    @Override
    public ModelChains chains(int capacity, float temperature) {
      Chains chains = new Chains(machine, capacity);
      chains.visibleField().setTemperature(temperature);
      chains.hiddenField().setTemperature(temperature);
      return new RbmChains(chains);
    }

    @Override
    public List<Machine> machines() {
      return List.of(machine);
    }
  }

  @Override
  public void place(int first, int count) {
    bottom.place(first, count);
    bottom.restart();
  }

  @Override
  public void begin(long key) {
    bottom.drawHidden(Address.with(key, 0));
  }

  @Override
  public void step(long key) {
    bottom.drawVisible(Address.with(key, 0));
    bottom.drawHidden(Address.with(key, 1));
  }
}
