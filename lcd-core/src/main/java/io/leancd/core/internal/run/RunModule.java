package io.leancd.core.internal.run;

import com.google.inject.Key;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Trainer;
import io.leancd.api.spi.TrainingJob;
import io.leancd.core.internal.rows.Feed;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.train.Checkpoints;
import java.util.Optional;

/** Binds what all stages of a run share. */
final class RunModule extends Wiring {
  private final TrainingRequest request;
  private final RunRows rows;
  private final Settings settings;
  private final Checkpoints checkpoints;
  private final ThreadTeam team;

  RunModule(
      TrainingRequest request,
      RunRows rows,
      Settings settings,
      Checkpoints checkpoints,
      ThreadTeam team) {
    this.request = request;
    this.rows = rows;
    this.settings = settings;
    this.checkpoints = checkpoints;
    this.team = team;
  }

  @Override
  protected void configure() {
    binder().requireExplicitBindings();
    binder().disableCircularProxies();
    give(Settings.class, settings);
    give(Plugins.class, request.plugins());
    give(Monitor.class, request.monitor());
    give(
        Trainer.class,
        request.plugins().named(Trainer.class, settings.get(TrainingSettings.TRAINER)));
    give(RunRows.class, rows);
    give(Checkpoints.class, checkpoints);
    give(ThreadTeam.class, team);
    supply(new Key<Optional<Feed>>() {}, rows::validation);
    supply(new Key<Optional<Model>>() {}, request::start);
    construct(EngineJob.class);
    bind(TrainingJob.class).to(EngineJob.class);
  }
}
