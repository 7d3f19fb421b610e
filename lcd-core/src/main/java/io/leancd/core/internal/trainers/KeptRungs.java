package io.leancd.core.internal.trainers;

import io.leancd.api.spi.GibbsChains;
import io.leancd.api.spi.Ladder;
import io.leancd.api.spi.Snapshot;
import io.leancd.api.spi.TrainingLayer;

/** Chooses the models that the ladder keeps: few, and about equally far apart. */
final class KeptRungs {
  private static final int MOST_RUNGS = 16;

  /** The ladder is saved with the model, so a large one gets fewer rungs. */
  private static final long MOST_WEIGHTS = 1 << 25;

  private static final int UPDATES_BETWEEN = 5;

  /** What a checkpoint keeps: the Fisher distance from one rung to the next. */
  final double[] state = {2};

  private final Ladder ladder;
  private final Snapshot last;
  private final long most;

  KeptRungs(TrainingLayer layer) {
    ladder = layer.ladder();
    last = layer.snapshot();
    most =
        Math.max(
            2, Math.min(MOST_RUNGS, MOST_WEIGHTS / layer.visible().size() / layer.hidden().size()));
  }

  void offer(long update, GibbsChains chains) {
    if (update % UPDATES_BETWEEN != 0
        || Reweighting.distance(chains.freeEnergies(1), chains.freeEnergies(last)) < state[0]) {
      return;
    }
    ladder.add();
    last.take();
    if (ladder.size() > most) {
      for (int rung = ladder.size() - 2; rung > 0; rung -= 2) {
        ladder.remove(rung);
      }
      state[0] *= 2;
    }
  }
}
