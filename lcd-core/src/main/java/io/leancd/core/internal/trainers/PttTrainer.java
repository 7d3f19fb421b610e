package io.leancd.core.internal.trainers;

import io.leancd.api.BadInputException;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.GradientEstimator;
import io.leancd.api.spi.GradientTrainer;
import io.leancd.api.spi.LayerPlan;
import io.leancd.api.spi.TrainingLayer;

/** Trajectory tempering, after Béreux, Decelle, Furtlehner, Rosset and Seoane (2025). */
public final class PttTrainer implements GradientTrainer {
  public static final String NAME = "ptt";

  /** The shares of clusters are only as exact as a batch and the chains can tell them. */
  private static final int BATCH = 400;

  private static final int FEWEST_CHAINS = 100;
  private static final int STEPS = 2;
  private static final int UPDATES = 2000;

  /** The stride holds a wide layer to a far lower rate. */
  private static final int UPDATES_IF_WIDE = 3200;

  private static final int WIDE = 64;

  /** Over more units Adam takes too many rungs, and grows stray modes. */
  public static final int FEW_VISIBLE = 256;

  /** Past this the ladder has room for fewer than four rungs, and a run takes gigabytes. */
  public static final long MOST_WEIGHTS_UNASKED = 1 << 23;

  private static final double ADAM_RATE = 0.015;

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String summary() {
    return "Trajectory tempering: chains draw from samples that have followed the whole run, and so"
        + " keep the shares of far-apart clusters.";
  }

  @Override
  public Settings defaults(Settings given) {
    return Settings.defaults()
        .with(TrainingSettings.BATCH, BATCH)
        .with(TrainingSettings.CHAINS, BATCH)
        .with(TrainingSettings.K, STEPS)
        .with("momentum", 0.0)
        .with("whitening", 8);
  }

  @Override
  public Settings defaults(Settings given, int rows, Units visible) {
    // Equal batches, as a short last one would jolt the shares.
    int batch =
        given.has(TrainingSettings.BATCH)
            ? given.get(TrainingSettings.BATCH)
            : Math.floorDiv(rows - 1, Math.max(1, rows / BATCH)) + 1;
    int updates =
        Math.max(
            TrainingSettings.FEWEST_UPDATES,
            Math.min(isWide(given) ? UPDATES_IF_WIDE : UPDATES, 2 * rows));
    return defaults(given)
        .overriddenBy(optimizer(given, visible))
        .with(TrainingSettings.BATCH, batch)
        .with(TrainingSettings.CHAINS, Math.max(FEWEST_CHAINS, Math.min(BATCH, rows)))
        .with(TrainingSettings.EPOCHS, TrainingSettings.epochsFor(updates, rows, batch));
  }

  /**
   * A wide layer over few columns saturates on the clusters, and plain steps then hardly learn what
   * lies within them. Adam does, at ten times the rungs, which only few columns can afford.
   */
  private static Settings optimizer(Settings given, Units visible) {
    return allowsAdam(given)
            && isWide(given)
            && visible.size() <= FEW_VISIBLE
            && !visible.isContinuous()
        ? Settings.defaults().with("optimizer", "adam").with(TrainingSettings.RATE, ADAM_RATE)
        : Settings.defaults();
  }

  /** A rate or a momentum that is given without an optimizer is meant for plain steps. */
  public static boolean allowsAdam(Settings given) {
    boolean plain = given.has(TrainingSettings.RATE) || given.asMap().containsKey("momentum");
    return given.asMap().getOrDefault("optimizer", plain ? "sgd" : "adam").equals("adam");
  }

  private static boolean isWide(Settings given) {
    return given.get(TrainingSettings.HIDDEN).stream().anyMatch(units -> units >= WIDE);
  }

  @Override
  public void check(LayerPlan layer) {
    if (layer.isDoubled()) {
      throw new BadInputException(
          "A deep Boltzmann machine's outer layers are pretrained with doubled inputs, which have"
              + " no energy to temper; use `stack.trainer=renewed`.");
    }
  }

  @Override
  public GradientEstimator start(TrainingLayer layer) {
    return new TrajectoryTempering(layer);
  }
}
