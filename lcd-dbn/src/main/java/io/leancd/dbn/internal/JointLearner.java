package io.leancd.dbn.internal;

import io.leancd.api.BadInputException;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.StepSizePolicy;
import io.leancd.api.spi.TrainingJob;
import io.leancd.core.internal.engine.Address;
import io.leancd.core.internal.engine.EngineContext;
import io.leancd.core.internal.engine.Machine;
import io.leancd.core.internal.engine.Purpose;
import io.leancd.core.internal.engine.Workers;
import io.leancd.core.internal.io.Snapshot;
import io.leancd.core.internal.train.Batch;
import io.leancd.core.internal.train.DataFeed;
import io.leancd.core.internal.train.EpochLoop;
import io.leancd.core.internal.train.Feed;
import io.leancd.core.internal.train.LayerSettings;
import io.leancd.core.internal.train.Learner;
import io.leancd.core.internal.train.RateChooser;
import io.leancd.core.internal.train.SampleStatistics;
import io.leancd.core.internal.train.Updater;
import io.leancd.core.internal.train.WorkReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Trains all layers of a deep Boltzmann machine together. Each weight matrix moves as an RBM's
 * would, by the statistics of the two layers that it joins.
 */
final class JointLearner implements Learner {
  private final TrainingJob job;
  private final Settings settings;
  private final DeepMachine deep;
  private final Workers workers;
  private final List<Machine> machines;
  private final JointDataPhase dataPhase;
  private final JointModelPhase modelPhase;
  private final List<Updater> updaters = new ArrayList<>();
  private final RateChooser rates;
  private final WorkReport work;

  /** Changes {@code deep} in place. */
  JointLearner(TrainingJob job, Settings settings, DeepMachine deep) {
    EngineContext context = new EngineContext(settings, job.plugins());
    Feed feed = new DataFeed(job.data());
    this.job = job;
    this.settings = settings;
    this.deep = deep;
    workers = job.engine(Workers.class);
    machines = deep.layers().stream().map(context::machine).toList();
    dataPhase = new JointDataPhase(deep, machines, feed, settings, workers);
    modelPhase = new JointModelPhase(machines, feed, settings, workers);
    updaters.add(new Updater(settings, machines.get(0), feed.means(), workers));
    for (int layer = 1; layer < deep.depth(); layer++) {
      updaters.add(new Updater(settings, machines.get(layer), updaters.get(layer - 1)));
    }
    rates = new RateChooser(context, job.visible(), feed.rows());
    work = new WorkReport(settings, machines);
  }

  void run() {
    long shuffle = Address.of(settings.get(TrainingSettings.SEED), Purpose.SHUFFLE, deep.depth());
    job.engine(EpochLoop.class)
        .run(LayerSettings.JOINT, this, settings, job.data().rows(), shuffle);
  }

  @Override
  public void update(Batch batch, long horizon) {
    machines.forEach(machine -> machine.sampling().review());
    List<SampleStatistics> data = dataPhase.estimate(batch, workers);
    List<SampleStatistics> model = modelPhase.estimate(batch.update(), workers);
    float rate = rates.rate(batch.update(), horizon, this::noSlope);
    for (int layer = 0; layer < deep.depth(); layer++) {
      updaters.get(layer).update(data.get(layer), model.get(layer), batch.update(), rate);
    }
    deep.gatherBiases();
  }

  private StepSizePolicy.Slope noSlope(double rate) {
    throw new BadInputException(
        "The step size policy '%s' needs slopes, which joint training does not have; set joint.step-size to linear."
            .formatted(settings.get(TrainingSettings.STEP_SIZE)));
  }

  @Override
  public void report(Map<String, Object> figures) {
    rates.report(figures);
    work.report(figures);
  }

  @Override
  public void describe(Snapshot snapshot) {
    for (int layer = 0; layer < deep.depth(); layer++) {
      Snapshot own = snapshot.under(LayerSettings.prefix(layer));
      updaters.get(layer).describe(own);
      modelPhase.describe(layer, own);
    }
    rates.describe(snapshot);
  }
}
