package io.leancd.core.internal.train;

import io.leancd.api.Monitor;
import io.leancd.api.Rbm;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.io.Snapshot;
import java.util.Map;

/** Keeps the parameters of the epoch with the best validation figure, and says when to give up. */
final class EarlyStopping {
  private final String metric;
  private final int patience;
  private final Parameters current;
  private final Parameters best;

  /** Higher is better. */
  private double bestScore = Double.NEGATIVE_INFINITY;

  private long bestEpoch;
  private long lastEpoch;

  EarlyStopping(String metric, int patience, Parameters current) {
    this.metric = metric;
    this.patience = patience;
    this.current = current;
    this.best = new Parameters(current.visible(), current.hiddenSize());
  }

  boolean needsLikelihood() {
    return metric.equals(Metrics.LOG_LIKELIHOOD);
  }

  /** Reads an epoch's figures, and adds the number of the best epoch so far. */
  void judge(long epoch, Map<String, Object> figures) {
    lastEpoch = epoch;
    if (figures.get(Metrics.VALIDATION + metric) instanceof Double figure) {
      double score = metric.equals(Metrics.RECONSTRUCTION_ERROR) ? -figure : figure;
      if (score > bestScore) {
        bestScore = score;
        bestEpoch = epoch;
        best.copyFrom(current);
      }
    }
    figures.put("best_epoch", bestEpoch);
  }

  boolean hasGivenUp() {
    return lastEpoch - bestEpoch >= patience;
  }

  void describe(Snapshot snapshot) {
    double[] state = snapshot.doubles("state", bestScore, (double) bestEpoch, (double) lastEpoch);
    bestScore = state[0];
    bestEpoch = (long) state[1];
    lastEpoch = (long) state[2];
    snapshot.floats("weights", best.weights());
    snapshot.floats("visible_bias", best.visibleBias());
    snapshot.floats("hidden_bias", best.hiddenBias());
  }

  /** The best model, or the last one if no epoch was measured. It tells the monitor which. */
  Rbm result(Monitor monitor) {
    if (bestEpoch == 0) {
      return current.toRbm();
    }
    monitor.note(
        "%s epoch %d; keeping the model of epoch %d, which has the best %s."
            .formatted(
                hasGivenUp() ? "Stopped early after" : "Trained to",
                lastEpoch,
                bestEpoch,
                Metrics.VALIDATION + metric));
    return best.toRbm();
  }
}
