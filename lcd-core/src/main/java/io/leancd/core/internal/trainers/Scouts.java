package io.leancd.core.internal.trainers;

import com.google.common.base.Suppliers;
import io.leancd.api.spi.GibbsChains;
import io.leancd.api.spi.TrainingLayer;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Guards against modes that no chain has seen. Nothing in the gradient holds such a mode down, so
 * it can grow until it has nearly all the mass while every exchange looks healthy. Short chains
 * from random hidden states find it early, and chains are then sent there.
 */
final class Scouts {
  private static final int COUNT = 64;
  private static final int STEPS = 8;
  private static final int UPDATES_BETWEEN = 5;

  /**
   * The most of the chains that are sent at once: few suffice, as such a mode is far from the data.
   */
  private static final double MOST_SENT = 0.05;

  /** A mode that is due so many chains does not lack them all by chance. */
  private static final double FEWEST_DUE = 8;

  /** What a checkpoint keeps. */
  final double[] state = new double[1];

  private final GibbsChains scouts;

  /** The most that a hidden state varies: bits by ¼, and continuous units are held to 1. */
  private final double variance;

  Scouts(TrainingLayer layer) {

    scouts = layer.chains(COUNT, STEPS);
    variance = layer.hidden().isContinuous() ? 1 : 0.25;
  }

  /** How often chains were sent. */
  double found() {
    return state[0];
  }

  /** Returns whether it found a mode without chains, to which the store has then given samples. */
  boolean search(long update, GibbsChains chains, double logZ, Store store) {
    if (update % UPDATES_BETWEEN != 0) {
      return false;
    }
    scouts.restartAtHiddenNoise();
    scouts.step(STEPS);
    double[] logMasses = scouts.logMasses();
    Supplier<List<float[]>> places =
        Suppliers.memoize(
            () -> IntStream.range(0, chains.size()).mapToObj(chains::hiddenMeans).toList());
    for (int scout = 0; scout < COUNT; scout++) {
      double share = 1 / (1 + StrictMath.exp(logZ - logMasses[scout]));
      float[] mode = scouts.hiddenMeans(scout);
      if (share > Math.min(0.5, FEWEST_DUE / chains.size())
          && places.get().stream().noneMatch(place -> isNear(place, mode))) {

        store.admit(scouts, scout, Math.min(share, MOST_SENT));
        state[0]++;
        return true;
      }
    }
    return false;
  }

  /** Whether two states' hidden units differ so little that a few Gibbs steps join them. */
  private boolean isNear(float[] means, float[] others) {
    double squares = 0;
    for (int unit = 0; unit < means.length; unit++) {
      squares += (means[unit] - others[unit]) * (means[unit] - others[unit]);
    }
    return squares < variance * Math.max(2, means.length / 8.0);
  }
}
