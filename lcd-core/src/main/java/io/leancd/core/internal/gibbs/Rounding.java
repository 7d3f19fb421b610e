package io.leancd.core.internal.gibbs;

import com.google.common.primitives.Doubles;
import io.leancd.core.internal.units.VisibleLayer;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;

/** Tells when one large weight leaves the others too few of the 16 bits that samplers read. */
public final class Rounding {
  /** An error of this much in a unit's input moves its probability by up to a quarter as much. */
  private static final double TOLERATED_NATS = 0.05;

  private Rounding() {}

  /** A warning, if samples of this layer would follow another model. */
  public static Optional<String> warning(Parameters layer) {
    float largest = 0;
    for (float[] row : layer.weights()) {
      for (float weight : row) {
        largest = Math.max(largest, Math.abs(weight));
      }
    }
    int widest = Math.max(layer.visible().size(), layer.hiddenSize());
    float quantum = Weights.quantumFor(largest, widest);

    double tolerated =
        TOLERATED_NATS / (layer.coupling() * VisibleLayer.of(layer.visible()).scale());
    if (quantum / 2 * Math.sqrt(widest) <= tolerated || inputError(layer, quantum) <= tolerated) {
      return Optional.empty();
    }
    return Optional.of(
        String.format(
            Locale.ROOT,
            "The largest weight has size %.6g, beside which sampling rounds the others to multiples"
                + " of %s, so samples and imputed cells may be wrong; scores are not affected."
                + " Import the weights clipped to -50..50, or train with a lower rate or more"
                + " weight decay%s.",
            largest,
            new BigDecimal(quantum).toPlainString(),
            layer.visible().isContinuous() ? ", on standardised columns" : ""));
  }

  /** The largest root sum of squares, over the units of both layers, of its weights' errors. */
  private static double inputError(Parameters layer, float quantum) {
    double[] ofHidden = new double[layer.hiddenSize()];
    double worst = 0;
    for (float[] row : layer.weights()) {
      double ofVisible = 0;
      for (int unit = 0; unit < ofHidden.length; unit++) {
        double error = row[unit] - quantum * Math.rint(row[unit] / quantum);
        ofVisible += error * error;
        ofHidden[unit] += error * error;
      }
      worst = Math.max(worst, ofVisible);
    }
    return Math.sqrt(Math.max(worst, Doubles.max(ofHidden)));
  }
}
