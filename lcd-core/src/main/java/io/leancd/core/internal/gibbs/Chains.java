package io.leancd.core.internal.gibbs;

import io.leancd.api.spi.States;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.HiddenLayer;
import io.leancd.core.internal.units.Layer;
import io.leancd.core.internal.units.VisibleLayer;
import org.jspecify.annotations.Nullable;

/**
 * A block of Gibbs chains on one machine, for one thread at a time.
 *
 * <p>Each half step takes its address, {@code Address.with(key, number of the half step)}; the
 * chain and the unit are added here, so a chain's path does not depend on its block.
 */
public final class Chains {
  private final VisibleLayer visibleLayer;
  private final HiddenLayer hiddenLayer;
  private final States visible;
  private final States hidden;
  private final HalfStepDriver up;
  private final HalfStepDriver down;
  private final Field visibleField;
  private final Field hiddenField;

  private final int capacity;
  private @Nullable Clamp clamp;
  private int first;

  public Chains(Machine machine, int capacity) {
    Parameters parameters = machine.parameters();
    this.capacity = capacity;
    visibleLayer = VisibleLayer.of(parameters.visible());
    hiddenLayer = parameters.hiddenLayer();
    visible = visibleLayer.newStates(capacity);
    hidden = hiddenLayer.newStates(capacity);
    up = machine.newUpwardDriver(capacity);
    down = machine.newDownwardDriver(capacity);
    visibleField = new Field(machine.downwardGain(), parameters.visibleBias());
    hiddenField = new Field(machine.upwardGain(), parameters.hiddenBias());
  }

  /** Makes this block the {@code count} chains numbered from {@code first}. */
  public void place(int first, int count) {
    this.first = first;
    visible.resize(count);
    hidden.resize(count);
  }

  /** Says that the states that follow begin new chains, for the count of flips. */
  public void restart() {
    up.restart();
    down.restart();
  }

  public int first() {
    return first;
  }

  public int size() {
    return hidden.chains();
  }

  public States visible() {
    return visible;
  }

  public States hidden() {
    return hidden;
  }

  public VisibleLayer visibleLayer() {
    return visibleLayer;
  }

  public HiddenLayer hiddenLayer() {
    return hiddenLayer;
  }

  public Field visibleField() {
    return visibleField;
  }

  public Field hiddenField() {
    return hiddenField;
  }

  public void setTemperature(float temperature) {
    visibleField.setTemperature(temperature);
    hiddenField.setTemperature(temperature);
  }

  /** The visible units that {@link #drawVisible} leaves as they are. */
  Clamp clamp() {
    if (clamp == null) {
      clamp = new Clamp(visibleLayer, capacity);
    }
    return clamp;
  }

  /** Whether {@link #clamp} is in use. */
  public boolean isClamped() {
    return clamp != null;
  }

  /** Draws visible states with no field at all: uniform ones, or Gaussian ones about zero. */
  public void drawNoise(long key) {
    drawWithoutField(visibleLayer, visible, key);
  }

  /**
   * Draws uniform hidden states, and the visible ones given them, whatever is clamped. Such rows
   * are far more like the data than visible noise is, which can trap a chain: on MNIST, the pixel
   * means after 200 steps correlate with the data's at 0.97, against 0.77.
   */
  public void drawFromHiddenNoise(long key) {
    drawWithoutField(hiddenLayer, hidden, Address.with(key, 0));
    down.draw(visibleLayer, hidden, visibleField, Address.with(key, 1), first, visible);
  }

  /**
   * The same for a search for modes. Continuous hidden states are scattered far wider than any row
   * takes them, as that is where their stray modes lie.
   */
  public void scatter(long key) {
    drawWithoutField(hiddenLayer, hidden, Address.with(key, 0));
    for (int chain = 0; hidden.isReal() && chain < size(); chain++) {
      hiddenLayer.scatter(
          Address.with(Address.with(key, 2), first + chain), hidden.values()[chain]);
    }
    down.draw(visibleLayer, hidden, visibleField, Address.with(key, 1), first, visible);
  }

  private void drawWithoutField(Layer layer, States states, long key) {
    float[] noInput = new float[States.padded(states.units())];
    Field none = new Field(1, noInput);
    for (int chain = 0; chain < size(); chain++) {
      layer.drawChain(noInput, none, Address.with(key, first + chain), states, chain);
    }
  }

  public void drawVisible(long key) {
    down.draw(visibleLayer, hidden, visibleField, key, first, visible);
    if (clamp != null) {
      clamp.restore(visible);
    }
  }

  /** Writes what {@link #drawVisible} gives on average into padded rows, from {@code offset}. */
  public void visibleMeans(float[][] rows, int offset) {
    float[][] inputs = visibleInputs();
    for (int chain = 0; chain < size(); chain++) {
      visibleLayer.mean(inputs[chain], visibleField, chain, rows[offset + chain]);
      if (clamp != null) {
        clamp.restore(chain, rows[offset + chain]);
      }
    }
  }

  public void drawHidden(long key) {
    up.draw(hiddenLayer, visible, hiddenField, key, first, hidden);
  }

  /** Draws the hidden states from the result of {@link #hiddenInputs}. */
  public void drawHidden(float[][] inputs, long key) {
    hiddenLayer.draw(inputs, hiddenField, key, first, hidden);
  }

  /** The hidden inputs from this block's visible states or from data, valid until the next call. */
  public float[][] hiddenInputs(States from) {
    return up.inputs(from);
  }

  /** The same into a matrix of the caller's. */
  public float[][] hiddenInputs(States from, float[][] into) {
    return up.inputs(from, into);
  }

  /** The visible inputs from this block's hidden states, valid until the next call. */
  public float[][] visibleInputs() {
    return down.inputs(hidden);
  }

  /**
   * From the hidden states, draws v, h, v, ... until the visible layer was drawn {@code steps}
   * times. Step n of the key, from 0, draws h in half step 2n and v in 2n + 1.
   *
   * @param done the steps that the key has already served
   */
  public void run(long key, long done, int steps, ThreadTeam team) {
    drawVisible(Address.with(key, 2 * done + 1));
    for (long step = done + 1; step < done + steps; step++) {
      team.heedStop();
      drawHidden(Address.with(key, 2 * step));
      drawVisible(Address.with(key, 2 * step + 1));
    }
  }
}
