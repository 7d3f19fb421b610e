package io.leancd.core.internal.run;

import com.google.common.base.Suppliers;
import com.google.inject.Key;
import com.google.inject.Provider;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.GradientTrainer;
import io.leancd.api.spi.PluginContext;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Sampler;
import io.leancd.api.spi.StepSizePolicy;
import io.leancd.core.internal.gibbs.EngineContext;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.MachineFactory;
import io.leancd.core.internal.gradient.JointPhases;
import io.leancd.core.internal.gradient.LayerPhases;
import io.leancd.core.internal.gradient.Phases;
import io.leancd.core.internal.model.DeepMachine;
import io.leancd.core.internal.plan.Monitoring;
import io.leancd.core.internal.plan.StagePlan;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.ChangedRows;
import io.leancd.core.internal.rows.DataFeed;
import io.leancd.core.internal.rows.Epochs;
import io.leancd.core.internal.rows.Feed;
import io.leancd.core.internal.rows.UnitMeans;
import io.leancd.core.internal.stages.StageRunner;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.train.Assessor;
import io.leancd.core.internal.train.EpochLoop;
import io.leancd.core.internal.train.GaussianScales;
import io.leancd.core.internal.train.Learner;
import io.leancd.core.internal.train.Measurements;
import io.leancd.core.internal.train.RateChooser;
import io.leancd.core.internal.train.Scales;
import io.leancd.core.internal.train.WorkReport;
import io.leancd.core.internal.update.Symmetry;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Assembles one stage, in a child of the run's injector. */
final class StageModule extends Wiring {
  private final StagePlan plan;
  private final Plugins plugins;
  private final Feed feed;
  private final Optional<Model> from;
  private final boolean fed;

  /**
   * The stage starts {@code from} a model or at random, and is {@code fed} by a caller or by the
   * epoch loop.
   */
  StageModule(StagePlan plan, Plugins plugins, Feed feed, Optional<Model> from, boolean fed) {
    this.plan = plan;
    this.plugins = plugins;
    // Rows of 0 and 1 are real numbers once they are rescaled.
    this.feed =
        plan.rescaled() && !feed.isReal()
            ? new DataFeed(new ChangedRows(feed.data(), (cells, row) -> {}), feed.epochRows())
            : feed;
    this.from = from;
    this.fed = fed;
  }

  /** The rest of a layer's stage. */
  static Wiring ofLayer(GradientTrainer trainer) {
    return new Wiring() {
      @Override
      protected void configure() {
        give(GradientTrainer.class, trainer);
        construct(Phases.class, LayerPhases.class);
      }
    };
  }

  /** The rest of a joint stage. */
  static Wiring joint(StageRunner.JointEffort effort) {
    return new Wiring() {
      @Override
      protected void configure() {
        give(StageRunner.JointEffort.class, effort);
        construct(Phases.class, JointPhases.class);
      }
    };
  }

  @Override
  protected void configure() {
    Settings settings = plan.settings();
    give(StagePlan.class, plan);
    give(Monitoring.class, plan.monitoring());
    give(PluginContext.class, new EngineContext(settings, plugins));
    give(Sampler.class, plugins.named(Sampler.class, settings.get(TrainingSettings.SAMPLER)));
    give(
        StepSizePolicy.class,
        plugins.named(StepSizePolicy.class, settings.get(TrainingSettings.STEP_SIZE)));
    give(Feed.class, feed);
    Provider<ThreadTeam> team = getProvider(ThreadTeam.class);
    Provider<Scales> scales = getProvider(Scales.class);
    supply(
        Key.get(Scales.class),
        () ->
            plan.rescaled()
                ? new GaussianScales(plan, feed.data(), from, team.get())
                : Scales.NONE);
    Supplier<Optional<Model>> start = Suppliers.memoize(() -> from.map(scales.get()::inward));
    supply(new Key<List<Rbm>>() {}, () -> start.get().map(Model::ladder).orElse(List.of()));
    give(Epochs.class, new Epochs(feed, plan.pace().batch(), fed, plan.address(Purpose.SHUFFLE)));

    Provider<UnitMeans> means = getProvider(UnitMeans.class);
    Provider<DeepMachine> deep = getProvider(DeepMachine.class);
    Provider<MachineFactory> factory = getProvider(MachineFactory.class);
    supply(Key.get(UnitMeans.class), () -> new UnitMeans(scales.get().inward(feed.means())));
    supply(
        Key.get(DeepMachine.class),
        () -> constrained(start.get().map(DeepMachine::of).orElseGet(() -> random(means.get()))));
    supply(
        new Key<List<Machine>>() {},
        () ->
            deep.get().layers().stream().map(layer -> plan.machine(factory.get(), layer)).toList());

    construct(MachineFactory.class);
    construct(RateChooser.class);
    construct(WorkReport.class);
    construct(Learner.class);
    construct(Measurements.class);
    construct(Assessor.class);
    construct(EpochLoop.class);
  }

  private DeepMachine constrained(DeepMachine deep) {
    if (plan.rule().symmetric()) {
      Symmetry.impose(deep.layer(0));
    }
    return deep;
  }

  private DeepMachine random(UnitMeans means) {
    return new DeepMachine(
        List.of(plan.initialisation().parameters(plan, means.values(), feed.epochRows())));
  }
}
