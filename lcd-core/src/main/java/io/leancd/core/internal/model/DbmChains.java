package io.leancd.core.internal.model;

import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Chains;
import io.leancd.core.internal.gibbs.HalfStepDriver;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.statistics.SampleStatistics;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.Layer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gibbs chains on a deep Boltzmann machine. A layer's input from above goes into its thresholds, so
 * each draw is one half step of a sampler, as in an RBM.
 */
public final class DbmChains implements ModelChains {
  private final List<Machine> machines;
  private final Chains bottom;
  private final List<Level> layers = new ArrayList<>();

  public DbmChains(List<Machine> machines, int capacity, float temperature) {
    this.machines = machines;
    bottom = new Chains(machines.get(0), capacity);
    bottom.visibleField().setTemperature(temperature);
    for (int layer = 0; layer < machines.size(); layer++) {
      layers.add(new Level(layer, capacity, temperature));
    }
  }

  @Override
  public Chains bottom() {
    return bottom;
  }

  public States hidden(int layer) {
    return layers.get(layer).states;
  }

  /** The states of the layer below a hidden one. */
  public States below(int layer) {
    return layer == 0 ? bottom.visible() : hidden(layer - 1);
  }

  @Override
  public void place(int first, int count) {
    bottom.place(first, count);
    bottom.restart();
    layers.forEach(layer -> layer.states.resize(count));
  }

  @Override
  public void begin(long key) {
    begin(bottom.visible(), key);
  }

  /** Draws the hidden layers upwards from any rows, doubling the input of all but the top one. */
  public void begin(States rows, long key) {
    for (int layer = 0; layer < layers.size(); layer++) {
      Machine machine = machines.get(layer);
      float gain = machine.upwardGain() * (layer == layers.size() - 1 ? 1 : 2);
      Field field = new Field(gain, machine.parameters().hiddenBias());
      layers.get(layer).draw(layer == 0 ? rows : below(layer), field, key);
    }
  }

  /** Draws the visible layer and every second one above it, then the layers between. */
  @Override
  public void step(long key) {
    bottom.drawVisible(Address.with(key, 0));
    for (int lowest = 1; lowest >= 0; lowest--) {
      for (int layer = lowest; layer < layers.size(); layer += 2) {
        Level own = layers.get(layer);
        own.draw(below(layer), own.field(), key);
      }
    }
  }

  /** Records each layer's states with the probabilities of the next, given its two neighbours. */
  public void record(List<SampleStatistics> statistics) {
    for (int layer = 0; layer < layers.size(); layer++) {
      layers.get(layer).record(statistics.get(layer));
    }
  }

  /**
   * From now on, samples the machine whose weights are these times {@code share}, with other live
   * biases, the visible layer's first.
   */
  void anneal(float share, float[][] biases) {
    bottom.visibleField().setGain(share);
    bottom.visibleField().setBiases(biases[0]);
    layers.forEach(layer -> layer.anneal(share, biases[layer.number + 1]));
  }

  /** The sampler's exact inputs to a hidden layer from below. */
  LayerInputs upward(int layer) {
    return layers.get(layer).up::inputs;
  }

  /** The same from a hidden layer of these chains to the layer below it. */
  LayerInputs downward(int layer) {
    return layer == 0
        ? own -> bottom.visibleInputs()
        : Objects.requireNonNull(layers.get(layer - 1).down)::inputs;
  }

  private final class Level {
    private final int number;
    private final Layer units;
    private final States states;
    private final HalfStepDriver up;
    private final @Nullable HalfStepDriver down;
    private final Field field;
    private final float[] probabilities;
    private float[] bias;
    private float share = 1;

    Level(int number, int capacity, float temperature) {
      Machine machine = machines.get(number);
      this.number = number;
      units = machine.parameters().hiddenLayer();
      states = number == 0 ? bottom.hidden() : units.newStates(capacity);
      up = machine.newUpwardDriver(capacity);
      down =
          number + 1 < machines.size()
              ? machines.get(number + 1).newDownwardDriver(capacity)
              : null;
      bias = machine.parameters().hiddenBias();
      field =
          down == null
              ? new Field(machine.upwardGain(), bias)
              : new Field(machine.upwardGain(), new float[capacity][bias.length]);
      field.setTemperature(temperature);
      probabilities = new float[bias.length];
    }

    void anneal(float share, float[] bias) {
      this.share = share;
      this.bias = bias;
      field.setGain(share * machines.get(number).upwardGain());
      if (down == null) {
        field.setBiases(bias);
      }
    }

    /** The field, with the input from the layer above as it now is. */
    Field field() {
      if (down != null) {
        float[][] above = down.inputs(hidden(number + 1));
        for (int chain = 0; chain < states.chains(); chain++) {
          Kernels.FLOATS.multiplyAdd(share, above[chain], bias, field.bias(chain), bias.length);
        }
      }
      return field;
    }

    void draw(States from, Field given, long key) {
      up.draw(units, from, given, Address.with(key, number + 1L), bottom.first(), states);
    }

    public void record(SampleStatistics into) {
      Field now = field();
      float[][] inputs = up.inputs(below(number));
      for (int chain = 0; chain < states.chains(); chain++) {
        units.mean(inputs[chain], now, chain, probabilities);
        Arrays.fill(probabilities, states.units(), probabilities.length, 0);
        into.record(below(number), chain, bottom.first(), probabilities);
      }
    }
  }
}
