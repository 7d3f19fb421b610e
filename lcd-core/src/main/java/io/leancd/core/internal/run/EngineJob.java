package io.leancd.core.internal.run;

import com.google.inject.Injector;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.api.spi.GradientTrainer;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.TrainingJob;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.MachineFactory;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.model.DeepMachine;
import io.leancd.core.internal.plan.RunSettings;
import io.leancd.core.internal.plan.StagePlan;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.Feed;
import io.leancd.core.internal.stages.Stage;
import io.leancd.core.internal.stages.StageRunner;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.train.Completion;
import io.leancd.core.internal.train.EpochLoop;
import io.leancd.core.internal.train.LayerFeed;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The job that a trainer is handed. It has each stage that the trainer asks for assembled and run.
 */
final class EngineJob implements TrainingJob, StageRunner {
  private final RunRows rows;
  private final Optional<Model> start;
  private final Settings settings;
  private final Plugins plugins;
  private final Monitor monitor;
  private final Injector injector;
  private final Set<String> handedOn = ConcurrentHashMap.newKeySet();

  @Inject
  EngineJob(
      RunRows rows,
      Optional<Model> start,
      Settings settings,
      Plugins plugins,
      Monitor monitor,
      Injector injector) {
    this.rows = rows;
    this.start = start;
    this.settings = settings;
    this.plugins = plugins;
    this.monitor = monitor;
    this.injector = injector;
  }

  @Override
  public Model train(GradientTrainer trainer) {
    return run(layer(plan(RunSettings.onlyLayer()), trainer, rows.training(), false));
  }

  /** The injector of a run's only layer, which a caller will feed. */
  Injector fed(GradientTrainer trainer) {
    return layer(plan(RunSettings.onlyLayer()), trainer, rows.training(), true);
  }

  @Override
  public Model trainInTurn(List<Stage> layers) {
    List<Model> trained = new ArrayList<>();
    Feed feed = rows.training();
    for (int layer = 0; layer < layers.size(); layer++) {
      StagePlan plan = plan(layers.get(layer));
      if (layer > 0) {
        feed = above(feed, plan(layers.get(layer - 1)), trained.get(layer - 1), plan);
      }
      trained.add(run(layer(plan, plan.trainer(plugins), feed, false)));
    }
    return trained.size() == 1
        ? trained.get(0)
        : Model.of(Model.Kind.DBN, trained.stream().map(Model::bottom).toList());
  }

  private Feed above(Feed feed, StagePlan below, Model trained, StagePlan plan) {
    Machine machine =
        below.machine(
            MachineFactory.of(below.settings(), plugins), Parameters.of(trained.bottom()));
    Feed whole = feed;
    if (feed.hasGaps()) {
      Completion completion =
          new Completion(
              new DeepMachine(List.of(machine.parameters())),
              List.of(machine),
              feed.means(),
              below.pace().batch(),
              below.address(Purpose.GAPS),
              Wiring.instance(injector, ThreadTeam.class));
      whole = feed.completed(completion.ofAll(feed));
    }
    return new LayerFeed(
        whole,
        machine,
        below.address(Purpose.STACK_FEED),
        plan.stage().takesProbabilities().test(plan.settings()));
  }

  @Override
  public Model trainJointly(Stage stage, Model from, JointEffort effort) {
    return run(
        injector.createChildInjector(
            new StageModule(plan(stage), plugins, rows.training(), Optional.of(from), false),
            StageModule.joint(effort)));
  }

  private StagePlan plan(Stage stage) {
    return StagePlan.of(stage, settings, rows.visible(), start.isPresent());
  }

  private Injector layer(StagePlan plan, GradientTrainer trainer, Feed feed, boolean fed) {
    Optional<Model> from =
        start.map(
            model -> Model.of(model.layers().get(plan.stage().layer())).withLadder(model.ladder()));
    return injector.createChildInjector(
        new StageModule(plan, plugins, feed, from, fed), StageModule.ofLayer(trainer));
  }

  private Model run(Injector stage) {
    handedOn.addAll(settings.asMap().keySet());
    return Wiring.instance(stage, EpochLoop.class).run();
  }

  @Override
  public Model train(DataSet data, Settings inner) {
    handedOn.addAll(inner.asMap().keySet());
    return new TrainingRun(
            TrainingRequest.on(data).withSettings(inner).withPlugins(plugins).withMonitor(monitor))
        .run();
  }

  /** The keys that the trainer has left to the engine. */
  Set<String> handedOn() {
    return handedOn;
  }

  @Override
  public Optional<Model> start() {
    return start;
  }

  @Override
  public DataSet data() {
    return rows.training().data();
  }

  @Override
  public Optional<DataSet> validation() {
    return rows.validation().map(Feed::data);
  }

  @Override
  public Units visible() {
    return rows.visible();
  }

  @Override
  public Monitor monitor() {
    return monitor;
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public Plugins plugins() {
    return plugins;
  }

  @Override
  public int lanes() {
    return Kernels.lanes();
  }

  @Override
  @Deprecated
  public <T> T engine(Class<T> part) {
    return Wiring.instance(injector, part);
  }
}
