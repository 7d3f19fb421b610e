package io.leancd.core.internal.train;

import io.leancd.api.Metrics;
import io.leancd.api.Monitor;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.io.SavedState;
import io.leancd.core.internal.stages.StageKeys;
import java.util.List;
import java.util.Map;

/** Keeps the parameters of the epoch with the best validation figure, and says when to give up. */
final class EarlyStopping {
  private final String metric;
  private final int patience;
  private final List<Parameters> current;
  private final List<Parameters> best;
  private final float[] scales;
  private final float[] bestScales;

  /** Higher is better. */
  private double bestScore = Double.NEGATIVE_INFINITY;

  private long bestEpoch;
  private long lastEpoch;

  /** Keeps the live parameters and {@link Scales#state}. */
  EarlyStopping(String metric, int patience, List<Parameters> current, float[] scales) {
    this.scales = scales;
    this.bestScales = scales.clone();
    this.metric = metric;
    this.patience = patience;
    this.current = current;
    this.best = current.stream().map(Parameters::blank).toList();
  }

  boolean needsLikelihood() {
    return metric.equals(Metrics.LOG_LIKELIHOOD);
  }

  /** Reads an epoch's figures, and adds the number of the best epoch so far. */
  void judge(long epoch, Map<String, Object> figures) {
    lastEpoch = epoch;
    if (figures.get(Metrics.VALIDATION + metric) instanceof Double figure) {
      double score = metric.endsWith("_error") ? -figure : figure;
      if (score > bestScore) {
        bestScore = score;
        bestEpoch = epoch;
        copy(current, best);
        System.arraycopy(scales, 0, bestScales, 0, scales.length);
      }
    }
    figures.put(Metrics.BEST_EPOCH, bestEpoch);
  }

  boolean hasGivenUp() {
    return lastEpoch - bestEpoch >= patience;
  }

  void describe(SavedState saved) {
    double[] state = saved.doubles("state", bestScore, (double) bestEpoch, (double) lastEpoch);
    bestScore = state[0];
    bestEpoch = (long) state[1];
    lastEpoch = (long) state[2];
    if (scales.length > 0) {
      saved.floats("sigma", bestScales);
    }
    for (int layer = 0; layer < best.size(); layer++) {
      best.get(layer).describe(saved.under(StageKeys.prefix(layer)));
    }
  }

  /** Goes back to the best parameters, if any epoch was measured, and tells the monitor. */
  void keepBest(Monitor monitor) {
    if (bestEpoch == 0) {
      return;
    }
    monitor.note(
        "%s epoch %d; keeping the model of epoch %d, which has the best %s."
            .formatted(
                hasGivenUp() ? "Stopped early after" : "Trained to",
                lastEpoch,
                bestEpoch,
                Metrics.VALIDATION + metric));
    copy(best, current);
    System.arraycopy(bestScales, 0, scales, 0, scales.length);
  }

  private static void copy(List<Parameters> from, List<Parameters> to) {
    for (int layer = 0; layer < from.size(); layer++) {
      to.get(layer).copyFrom(from.get(layer));
    }
  }
}
