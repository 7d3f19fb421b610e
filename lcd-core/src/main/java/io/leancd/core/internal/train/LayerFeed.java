package io.leancd.core.internal.train;

import io.leancd.api.DataSet;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.HalfStepDriver;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.rows.Feed;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.Layer;
import java.io.Reader;
import java.util.Arrays;

/**
 * The hidden layer of a trained RBM, given that RBM's own rows. It is made anew for each batch, so
 * nothing the size of the data is held, and a row's samples differ from epoch to epoch.
 */
public final class LayerFeed implements Feed {
  private final Feed below;
  private final Machine machine;
  private final long address;
  private final boolean real;

  /** Feeds probabilities if {@code real}, else samples. */
  public LayerFeed(Feed below, Machine machine, long address, boolean real) {
    this.below = below;
    this.machine = machine;
    this.address = address;
    this.real = real;
  }

  @Override
  public void review() {
    below.review();
    machine.sampling().review();
  }

  @Override
  public boolean hasGaps() {
    return below.hasGaps();
  }

  @Override
  public Feed over(Feed other) {
    return new LayerFeed(below.over(other), machine, address, real);
  }

  @Override
  public DataSet data() {
    return below.data();
  }

  @Override
  public int epochRows() {
    return below.epochRows();
  }

  @Override
  public int units() {
    return machine.parameters().hiddenSize();
  }

  @Override
  public boolean isReal() {
    return real;
  }

  @Override
  public Reader open(int capacity) {
    Reader rows = below.open(capacity);
    HalfStepDriver up = machine.newUpwardDriver(capacity);
    Layer layer = machine.parameters().hiddenLayer();
    Field field = new Field(machine.upwardGain(), machine.parameters().hiddenBias());
    States states = layer.newStates(capacity, !real);
    return (batch, first, count) -> {
      States from = rows.read(batch, first, count);
      states.resize(count);
      up.restart();
      if (real) {
        float[][] inputs = up.inputs(from);
        for (int chain = 0; chain < count; chain++) {
          float[] values = states.values()[chain];
          layer.mean(inputs[chain], field, chain, values);
          Arrays.fill(values, units(), values.length, 0);
        }
      } else {
        up.draw(layer, from, field, Address.with(address, batch.update()), first, states);
      }
      return states;
    };
  }
}
