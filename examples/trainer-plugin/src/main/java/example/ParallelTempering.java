package example;

import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.GibbsChains;
import io.leancd.api.spi.GradientEstimator;
import io.leancd.api.spi.GradientTrainer;
import io.leancd.api.spi.TrainingLayer;
import java.util.List;
import java.util.stream.Stream;

/**
 * Parallel tempering (Desjardins et al. 2010). Hot chains cross between modes, and hand their
 * states down to the cold ones, which stand for the model.
 */
public final class ParallelTempering implements GradientTrainer {
  private static final Setting<Integer> LEVELS =
      Setting.integer("tempering.levels", "Temperatures, evenly spaced in 1 / T", 2, 1000)
          .orElse(10);

  @Override
  public String name() {
    return "tempering";
  }

  @Override
  public String summary() {
    return "Parallel tempering: persistent chains that swap states with hotter ones.";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(LEVELS);
  }

  @Override
  public GradientEstimator start(TrainingLayer layer) {
    Settings settings = layer.settings();
    int count = settings.find(TrainingSettings.CHAINS).orElse(layer.batchSize());
    int steps = settings.get(TrainingSettings.K);
    List<GibbsChains> levels =
        Stream.generate(() -> layer.chains(count, steps)).limit(settings.get(LEVELS)).toList();
    return new Ladder(layer, levels, steps);
  }

  private record Ladder(TrainingLayer layer, List<GibbsChains> levels, int steps)
      implements GradientEstimator {
    @Override
    public void estimate(long update) {
      for (int level = 0; level < levels.size(); level++) {
        levels.get(level).step(steps, temperature(level));
      }
      // Even and odd pairs take turns, so that a state keeps its direction along the ladder.
      for (int level = (int) (update % 2); level + 1 < levels.size(); level += 2) {
        swapUpFrom(level);
      }
      levels.get(0).record();
    }

    /** The Metropolis rule, which keeps the distribution at each temperature. */
    private void swapUpFrom(int level) {
      GibbsChains cold = levels.get(level);
      GibbsChains hot = levels.get(level + 1);
      double[] coldStays = cold.freeEnergies(temperature(level));
      double[] coldRises = cold.freeEnergies(temperature(level + 1));
      double[] hotStays = hot.freeEnergies(temperature(level + 1));
      double[] hotSinks = hot.freeEnergies(temperature(level));
      for (int chain = 0; chain < cold.size(); chain++) {
        double gain = coldStays[chain] + hotStays[chain] - coldRises[chain] - hotSinks[chain];
        // StrictMath has the same bits on every machine.
        if (layer.uniform() < StrictMath.exp(gain)) {
          cold.swap(chain, hot, chain);
        }
      }
    }

    private double temperature(int level) {
      return (double) levels.size() / (levels.size() - level);
    }
  }
}
