package io.leancd.core.internal.gradient;

import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.io.SavedState;
import io.leancd.core.internal.model.DeepMachine;
import io.leancd.core.internal.plan.StagePlan;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.rows.Epochs;
import io.leancd.core.internal.rows.Feed;
import io.leancd.core.internal.stages.StageKeys;
import io.leancd.core.internal.stages.StageRunner;
import io.leancd.core.internal.statistics.SampleStatistics;
import io.leancd.core.internal.statistics.Statistics;
import io.leancd.core.internal.threads.ThreadTeam;
import jakarta.inject.Inject;
import java.util.List;

/** The phases of a deep Boltzmann machine (Salakhutdinov and Hinton 2009). */
public final class JointPhases implements Phases {
  private final ThreadTeam team;
  private final int depth;
  private final JointDataPhase dataPhase;
  private final JointModelPhase modelPhase;
  private List<SampleStatistics> data = List.of();
  private List<SampleStatistics> model = List.of();

  @Inject
  public JointPhases(
      StagePlan plan,
      StageRunner.JointEffort effort,
      Feed feed,
      Epochs epochs,
      DeepMachine deep,
      List<Machine> machines,
      ThreadTeam team) {
    this.team = team;
    depth = deep.depth();
    dataPhase = new JointDataPhase(effort, feed, epochs.capacity(), deep, machines, team);
    modelPhase =
        new JointModelPhase(
            plan, effort.steps(), effort.chains().orElse(epochs.batchSize()), feed, machines, team);
  }

  @Override
  public void estimate(Batch batch) {
    data = dataPhase.estimate(batch, team);
    model = modelPhase.estimate(batch.update(), team);
  }

  @Override
  public Statistics data(int layer) {
    return data.get(layer);
  }

  @Override
  public Statistics model(int layer) {
    return model.get(layer);
  }

  @Override
  public void describe(SavedState saved) {
    for (int layer = 0; layer < depth; layer++) {
      modelPhase.describe(layer, saved.under(StageKeys.prefix(layer)));
    }
  }
}
