package io.leancd.dbn.internal;

import io.leancd.api.BadInputException;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.StepSizePolicy;
import io.leancd.core.internal.engine.EngineContext;
import io.leancd.core.internal.engine.Machine;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.engine.Workers;
import io.leancd.core.internal.io.Snapshot;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.likelihood.Reconstruction;
import io.leancd.core.internal.train.Batch;
import io.leancd.core.internal.train.Feed;
import io.leancd.core.internal.train.LayerSettings;
import io.leancd.core.internal.train.LayerTask;
import io.leancd.core.internal.train.Measurable;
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
final class JointLearner implements Measurable {
  private final EngineContext context;
  private final DeepMachine deep;
  private final Workers workers;
  private final List<Machine> machines;
  private final JointDataPhase dataPhase;
  private final JointModelPhase modelPhase;
  private final List<Updater> updaters = new ArrayList<>();
  private final RateChooser rates;
  private final WorkReport work;

  /** Changes {@code deep} in place. */
  JointLearner(LayerTask task, DeepMachine deep) {
    Settings settings = task.settings();
    Feed feed = task.feed();
    context = task.context();
    this.deep = deep;
    workers = task.workers();
    machines = deep.layers().stream().map(context::machine).toList();
    dataPhase = new JointDataPhase(task, deep, machines);
    modelPhase = new JointModelPhase(task, machines);
    updaters.add(new Updater(settings, machines.get(0), feed.means(), workers));
    for (int layer = 1; layer < deep.depth(); layer++) {
      updaters.add(new Updater(settings, machines.get(layer), updaters.get(layer - 1)));
    }
    rates = new RateChooser(context, task.visible(), feed.epochRows());
    work = new WorkReport(settings, machines);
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
            .formatted(context.settings().get(TrainingSettings.STEP_SIZE)));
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

  @Override
  public List<Parameters> layers() {
    return deep.layers();
  }

  @Override
  public Reconstruction reconstruction() {
    return new Reconstruction(deep.layer(0), new Dbm(deep, context)::recognition);
  }

  @Override
  public Density density(EngineContext measuring) {
    return new Dbm(deep, measuring).density();
  }
}
