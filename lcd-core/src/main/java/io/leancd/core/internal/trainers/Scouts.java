package io.leancd.core.internal.trainers;
import io.leancd.api.spi.GibbsChains;
import java.util.ArrayList;
import io.leancd.api.spi.TrainingLayer;
import java.util.List;

/**
 * Guards against modes that no chain has seen. Nothing in the gradient holds such a mode down, so it
 * can grow until it has nearly all the mass while every swap looks healthy. Short chains from random
 * hidden states find it early, and chains are then sent there.
 */
final class Scouts {
  private static final int COUNT = (int) TrajectoryTempering.p("SC", 64);
  private static final int STEPS = 8;
  private static final int UPDATES_BETWEEN = (int) TrajectoryTempering.p("SU", 5);

  /** The most of the chains that are sent at once: few suffice, as such a mode is far from the data. */
  private static final double MOST_SENT = 0.02;

  /** What a checkpoint keeps. */
  final double[] state = new double[1];

  private final TrainingLayer layer;
  private final GibbsChains scouts;

  Scouts(TrainingLayer layer) {
    this.layer = layer;
    scouts = layer.chains(COUNT, STEPS);
  }

  /** How often chains were sent. */
  double found() { return state[0]; }

  void search(long update, GibbsChains chains, double logZ) {
    if (update % UPDATES_BETWEEN != 0) {
      return;
    }
    scouts.restartAtHiddenNoise();
    scouts.step(STEPS);
    
    double[] logMasses = scouts.logMasses();
    List<float[]> places = new ArrayList<>();
    for (int scout = 0; scout < COUNT; scout++) {
      double due = chains.size() / (1 + StrictMath.exp(logZ - logMasses[scout]));
      if (due < TrajectoryTempering.p("D", 1)) {
        continue;
      }
      for (int chain = places.size(); chain < chains.size(); chain++) {
        places.add(chains.hiddenMeans(chain));
      }
      float[] mode = scouts.hiddenMeans(scout);
      if (places.stream().noneMatch(place -> isNear(place, mode))) {
        for (int sent = 0; sent < Math.min(due, MOST_SENT * chains.size()); sent++) {
          int chain = (int) (layer.uniform() * chains.size());
          chains.copy(chain, scouts, scout);
          places.set(chain, mode);
        }
        if (Boolean.getBoolean("V")) System.err.println("found " + update + " " + (logMasses[scout] - logZ));
        state[0]++;
      }
    }
  }

  /** Whether two states' hidden units differ so little that a few Gibbs steps join them. */
  private static boolean isNear(float[] means, float[] others) {
    double squares = 0;
    for (int unit = 0; unit < means.length; unit++) {
      squares += (means[unit] - others[unit]) * (means[unit] - others[unit]);
    }
    return squares < Math.max(0.5, means.length / 32.0);
  }
}
