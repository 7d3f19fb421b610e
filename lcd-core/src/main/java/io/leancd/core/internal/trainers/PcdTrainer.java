package io.leancd.core.internal.trainers;

import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.GibbsChains;
import io.leancd.api.spi.GradientEstimator;
import io.leancd.api.spi.GradientTrainer;
import io.leancd.api.spi.TrainingLayer;
import java.util.List;
import java.util.Optional;

/** PCD (Tieleman 2008): the chains go on from where the last update left them. */
public final class PcdTrainer implements GradientTrainer {
  static final Setting<Boolean> RESTART =
      Setting.flag("pcd.restart", "Start the chains from noise at every update").orElse(false);

  static final Setting<Integer> LIFETIME =
      Setting.integer(
          "pcd.lifetime",
          "Updates after which a chain begins again at a row; 200 under renewed, endless under pcd",
          1,
          Integer.MAX_VALUE);

  @Override
  public String name() {
    return "pcd";
  }

  @Override
  public String summary() {
    return "Persistent contrastive divergence: k more Gibbs steps of chains that live on.";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(RESTART, LIFETIME);
  }

  @Override
  public GradientEstimator start(TrainingLayer layer) {
    Settings settings = layer.settings();
    int steps = settings.get(TrainingSettings.K);
    GibbsChains chains =
        layer.chains(settings.find(TrainingSettings.CHAINS).orElse(layer.batchSize()), steps);
    return new Persistent(chains, steps, settings.get(RESTART), settings.find(LIFETIME));
  }

  private record Persistent(
      GibbsChains chains, int steps, boolean restart, Optional<Integer> lifetime)
      implements GradientEstimator {
    @Override
    public void estimate(long update) {
      if (restart) {
        chains.restart();
      }
      chains.step(steps);
      chains.record();
      lifetime.ifPresent(updates -> renew(update, updates));
    }

    /**
     * Lets the chains begin again, one after another. Those that cannot cross between two clusters
     * would keep the wrong shares for ever: the gradient that tries to mend the shares then never
     * turns, and the weights run away.
     */
    private void renew(long update, long updates) {
      for (int chain = 0; chain < chains.size(); chain++) {
        if ((update + 1 + chain * updates / chains.size()) % updates == 0) {
          chains.restartAtRow(chain);
        }
      }
    }

    @Override
    public Optional<Integer> fittedSteps() {
      return restart ? Optional.of(steps) : Optional.empty();
    }
  }
}
