package io.leancd.core.internal.trainers;

import io.leancd.api.DataSet;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.GibbsChains;
import io.leancd.api.spi.GradientEstimator;
import io.leancd.api.spi.TrainingLayer;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/**
 * {@link PttTrainer} at work. The chains draw from a store of samples of an earlier model, the
 * rung, and so cross between clusters as no Gibbs step can. When the model has come too far from
 * the rung, it becomes the next one.
 */
final class TrajectoryTempering implements GradientEstimator {

  /**
   * A cluster whose chains have stopped drawing shows in this, but hardly in the mean acceptance.
   */
  private static final double DISTANCE_FOR_A_RUNG = 0.8;

  private static final double ACCEPTANCE_FOR_A_RETREAT = 0.1;

  private final TrainingLayer layer;
  private final int steps;
  private final GibbsChains chains;
  private final Store store;
  private final Scouts scouts;
  private final KeptRungs kept;
  private final Stride stride;
  private double acceptance = 1;

  TrajectoryTempering(TrainingLayer layer) {
    this.layer = layer;
    steps = layer.settings().get(TrainingSettings.K);
    chains =
        layer.chains(
            layer.settings().find(TrainingSettings.CHAINS).orElse(layer.batchSize()), steps);
    store = new Store(layer, chains.size());
    scouts = new Scouts(layer);
    kept = new KeptRungs(layer);
    stride = new Stride(chains.size());
  }

  @Override
  public void estimate(long update) {
    if (update == 0) {
      store.begin();
      store.fill(update, chains);
    } else if (!follow(update)) {
      layer.revert(store.rung());
      store.fill(update, chains);
      stride.retreat();
      return;
    }

    chains.step(steps);
    chains.record();
    stride.mark(chains.freeEnergies(1));
    kept.offer(update, chains);
  }

  /** Brings the chains to the model as it is now, unless it has moved too far for that. */
  private boolean follow(long update) {
    double[] energies = chains.freeEnergies(1);
    if (!stride.judge(energies)) {
      return false;
    }
    Store.Exchange exchange = store.offer(update, chains, energies);
    acceptance = exchange.acceptance();
    if (acceptance < ACCEPTANCE_FOR_A_RETREAT) {
      return false;
    }
    if (scouts.search(update, chains, exchange.logZ(), store)) {
      store.fill(update, chains);
    } else if (exchange.distance() > DISTANCE_FOR_A_RUNG) {
      store.advance();
    }
    return true;
  }

  @Override
  public double rateShare() {
    return stride.share();
  }

  @Override
  public Optional<DataSet> equilibrium() {
    return store.samplesNow();
  }

  @Override
  public OptionalDouble logZ() {
    return store.logZNow();
  }

  @Override
  public Map<String, Double> endEpoch() {
    return Map.of(
        "acceptance",
        acceptance,
        "rungs",
        store.rungs(),
        "rate_share",
        stride.share(),
        "retreats",
        stride.retreats(),
        "modes_found",
        scouts.found());
  }

  @Override
  public double[] state() {
    DoubleStream.Builder state = DoubleStream.builder().add(acceptance);
    parts().forEach(part -> Arrays.stream(part).forEach(state));
    return state.build().toArray();
  }

  @Override
  public void restore(double[] state) {
    DoubleBuffer saved = DoubleBuffer.wrap(state);
    acceptance = saved.get();
    parts().forEach(saved::get);
  }

  private List<double[]> parts() {
    return List.of(store.state, scouts.state, kept.state, stride.state, stride.marked);
  }
}
