package io.leancd.core.internal.model;

import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.MachineFactory;
import io.leancd.core.internal.likelihood.Density;
import java.util.List;

/** A deep Boltzmann machine in use, on its parameters as they are when first read. */
final class Dbm implements PreparedModel {
  private static final int MOST_SWEEPS = 100;
  private static final double TOLERANCE = 1e-3;

  private final DeepMachine deep;

  private final List<PreparedLayer> weights;

  Dbm(DeepMachine deep) {
    this.deep = deep;

    this.weights = deep.layers().stream().map(PreparedLayer::new).toList();
  }

  @Override
  public List<PreparedLayer> layers() {
    return weights;
  }

  DeepMachine deep() {
    return deep;
  }

  /** Mean field on the master weights. */
  MeanField meanField(int capacity) {
    return new MeanField(
        deep,
        capacity,
        layer -> weights.get(layer).upward(capacity),
        layer -> weights.get(layer).downward(capacity));
  }

  /** Runs mean field until the rows have settled. */
  static MeanField settled(MeanField meanField, States visible) {
    meanField.infer(visible, MOST_SWEEPS, TOLERANCE);
    return meanField;
  }

  /** The marginal on the master weights. */
  Marginal marginal(int capacity) {
    return new Marginal(
        deep,
        capacity,
        layer -> weights.get(layer).upward(capacity),
        layer -> weights.get(layer).downward(capacity));
  }

  @Override
  public Recognition recognition(int capacity) {
    MeanField meanField = meanField(capacity);
    return (visible, layer) -> settled(meanField, visible).means(layer);
  }

  @Override
  public Generation generation(int layer, int capacity) {
    return new Generation(weights.subList(0, layer + 1), true, capacity);
  }

  @Override
  public ModelChains chains(List<Machine> machines, int capacity, float temperature) {
    return new DbmChains(machines, capacity, temperature);
  }

  @Override
  public Density ofCompleteRows(MachineFactory factory, long seed) {
    return new DbmDensity(this, factory, seed);
  }
}
