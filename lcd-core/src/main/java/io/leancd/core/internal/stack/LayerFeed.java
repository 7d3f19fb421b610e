package io.leancd.core.internal.stack;

import io.leancd.api.DataSet;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.engine.Address;
import io.leancd.core.internal.engine.Field;
import io.leancd.core.internal.engine.Layer;
import io.leancd.core.internal.engine.Machine;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.engine.Pass;
import io.leancd.core.internal.engine.Purpose;
import io.leancd.core.internal.train.Feed;
import io.leancd.core.internal.train.LayerTask;
import java.io.Reader;
import java.util.Arrays;

/**
 * The hidden layer of a trained RBM, given that RBM's own rows. It is made anew for each batch, so
 * nothing the size of the data is held, and a row's samples differ from epoch to epoch.
 */
final class LayerFeed implements Feed {
  private final Feed below;
  private final Machine machine;
  private final long address;
  private final boolean real;

  /** Feeds probabilities if {@code real}, else samples. */
  LayerFeed(LayerTask task, Rbm trained, boolean real) {
    this(task.feed(), task.machine(Parameters.of(trained)), task.address(Purpose.STACK_FEED), real);
  }

  private LayerFeed(Feed below, Machine machine, long address, boolean real) {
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
  public Feed over(DataSet data) {
    return new LayerFeed(below.over(data), machine, address, real);
  }

  @Override
  public int rows() {
    return below.rows();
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
  public double weight(int row) {
    return below.weight(row);
  }

  @Override
  public Reader open(int capacity) {
    Reader rows = below.open(capacity);
    Pass up = machine.newUpwardPass(capacity);
    Layer layer = Layer.of(Units.binary(units()));
    Field field = new Field(machine.upwardGain(), machine.parameters().hiddenBias());
    States states = real ? States.real(capacity, units()) : States.binary(capacity, units());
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
        layer.draw(up, from, field, Address.with(address, batch.update()), first, states);
      }
      return states;
    };
  }
}
