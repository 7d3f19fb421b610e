package io.leancd.dbn.internal;

import com.google.common.base.Suppliers;
import io.leancd.api.spi.States;
import io.leancd.core.internal.engine.EngineContext;
import io.leancd.core.internal.engine.Machine;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.stack.Stack;
import java.util.List;
import java.util.function.Supplier;

/** A deep Boltzmann machine in use, on its parameters as they are when first read. */
final class Dbm implements Stack {
  private static final int MOST_SWEEPS = 100;
  private static final double TOLERANCE = 1e-3;

  private final DeepMachine deep;
  private final EngineContext context;
  private final List<MasterWeights> weights;
  private final Supplier<List<Machine>> machines;

  Dbm(DeepMachine deep, EngineContext context) {
    this.deep = deep;
    this.context = context;
    this.weights = deep.layers().stream().map(MasterWeights::new).toList();
    this.machines = Suppliers.memoize(() -> deep.layers().stream().map(context::machine).toList());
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
    return (visible, layer) -> settled(meanField, visible).means(layer).values();
  }

  @Override
  public DbmChains chains(int capacity, float temperature) {
    return new DbmChains(machines(), capacity, temperature);
  }

  @Override
  public List<Machine> machines() {
    return machines.get();
  }

  @Override
  public Density density() {
    return new DbmDensity(this, context);
  }
}
