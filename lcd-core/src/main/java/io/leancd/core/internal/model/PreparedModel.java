package io.leancd.core.internal.model;

import io.leancd.api.Model;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.MachineFactory;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.likelihood.GapDensity;
import io.leancd.core.internal.units.HiddenLayer;
import java.util.List;

/**
 * A model of any depth, ready for use. It may serve many jobs at once. Its blocks are opened before
 * a job's threads start, and each serves one thread at a time.
 */
public interface PreparedModel {
  /** An RBM is a belief network of one layer. */
  static PreparedModel of(Model model) {
    return switch (model.kind()) {
      case RBM, DBN ->
          new BeliefNetwork(
              model.layers().stream().map(Parameters::of).toList(), model.ladder(), 1);
      case DBM -> new Dbm(DeepMachine.of(model));
    };
  }

  /** On layers that are trained together, for as long as they stay as they are. */
  static PreparedModel inTraining(DeepMachine live, float upwardGain) {
    return live.depth() == 1
        ? new BeliefNetwork(live.layers(), List.of(), upwardGain)
        : new Dbm(live);
  }

  /** From the bottom up. */
  List<PreparedLayer> layers();

  /** A job's own machine for each layer. */
  default List<Machine> machines(MachineFactory factory) {
    return layers().stream().map(layer -> layer.machine(factory)).toList();
  }

  /** A new block on such machines, which samples {@code exp(−E / temperature)}. */
  ModelChains chains(List<Machine> machines, int capacity, float temperature);

  /** Each row's probability, or the variational bound on it, and the partition function. */
  default Density density(MachineFactory factory, long seed) {
    return new GapDensity(ofCompleteRows(factory, seed), bottom(), seed);
  }

  /** The same for rows without gaps. */
  Density ofCompleteRows(MachineFactory factory, long seed);

  /** The lowest weights. */
  default Parameters bottom() {
    return layers().get(0).parameters();
  }

  /** One hidden layer, from 0, for one thread. */
  default HiddenLayer hiddenLayer(int layer) {
    return layers().get(layer).parameters().hiddenLayer();
  }

  /** A new block for at most {@code capacity} rows. */
  Recognition recognition(int capacity);

  /** A new block for at most {@code capacity} rows of one hidden layer, from 0. */
  Generation generation(int layer, int capacity);

  /** Infers the hidden layers from the visible one. */
  @FunctionalInterface
  interface Recognition {
    /**
     * Each row's means in one hidden layer, from 0, valid until the next call. A row's result does
     * not depend on the other rows.
     */
    States means(States visible, int layer);
  }
}
