package io.leancd.core.internal.gibbs;

import io.leancd.api.spi.Sampling;
import io.leancd.api.spi.States;
import io.leancd.api.spi.Work;
import io.leancd.core.internal.kernel.Kernels;
import java.util.ArrayList;
import java.util.List;

/** An RBM that is ready to be sampled: master parameters, rounded weights and a sampler. */
public final class Machine {
  private final Parameters parameters;
  private final Weights weights;
  private final Sampling sampling;
  private final List<HalfStepDriver> upward = new ArrayList<>();
  private final List<HalfStepDriver> downward = new ArrayList<>();

  private float upwardGain;
  private float downwardGain = 1;

  Machine(Parameters parameters, Weights weights, Sampling sampling) {
    this.upwardGain = parameters.coupling();
    this.parameters = parameters;
    this.weights = weights;
    this.sampling = sampling;
  }

  /** Multiplies each direction's input, for the chains made from now on. Returns this. */
  public Machine amplified(float upward, float downward) {
    upwardGain *= upward;
    downwardGain *= downward;
    return this;
  }

  /** The factor of the hidden layer's input. */
  public float upwardGain() {
    return upwardGain;
  }

  public float downwardGain() {
    return downwardGain;
  }

  public Parameters parameters() {
    return parameters;
  }

  public Weights weights() {
    return weights;
  }

  public Sampling sampling() {
    return sampling;
  }

  /** A new driver from the visible layer, for one block. Call it before the threads start. */
  public HalfStepDriver newUpwardDriver(int capacity) {
    return open(weights.up(), capacity, upward);
  }

  public HalfStepDriver newDownwardDriver(int capacity) {
    return open(weights.down(), capacity, downward);
  }

  private HalfStepDriver open(
      Weights.Direction direction, int capacity, List<HalfStepDriver> opened) {
    HalfStepDriver driver = new HalfStepDriver(sampling, direction, capacity);
    opened.add(driver);
    return driver;
  }

  /** The counts of all upward half steps so far. */
  public Work upwardWork() {
    return total(upward);
  }

  public Work downwardWork() {
    return total(downward);
  }

  private static Work total(List<HalfStepDriver> drivers) {
    Work total = new Work();
    drivers.forEach(driver -> total.add(driver.work()));
    return total;
  }

  /** Rough processor cycles of one chain's full Gibbs step, to decide on threads. */
  public double cyclesPerStep() {
    return cyclesPerStep(parameters);
  }

  public static double cyclesPerStep(Parameters parameters) {
    double visible = States.padded(parameters.visible().size());
    double hidden = States.padded(parameters.hiddenSize());
    return (visible * hidden / 2 + 32 * (visible + hidden)) / Kernels.lanes() + 200;
  }
}
