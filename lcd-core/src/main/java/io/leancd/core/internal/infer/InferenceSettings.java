package io.leancd.core.internal.infer;

import io.leancd.api.Setting;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Sampler;
import java.util.List;
import java.util.stream.Stream;

/** The settings of {@code Inference}. */
public final class InferenceSettings {
  private static final int MOST_CHAINS = 65_535;
  private static final int MOST_CHAINS_FOR_A_ROW = 1000;

  public static final Setting<Integer> LAYER =
      Setting.integer(
          "transform.layer",
          "Hidden layer of a stack, from 0 at the bottom; the top one unless set",
          0,
          Integer.MAX_VALUE);
  public static final Setting<Integer> STEPS =
      Setting.integer(
              "sample.steps",
              "Gibbs steps up to a chain's first sample; unless set, a pcd.restart model takes its"
                  + " own k",
              1,
              Integer.MAX_VALUE)
          .orElse(1000);
  public static final Setting<Integer> CHAINS =
      Setting.integer(
          "sample.chains",
          "Chains that give samples in turn; one for each sample unless set",
          1,
          MOST_CHAINS);
  public static final Setting<Integer> THIN =
      Setting.integer(
              "sample.thin", "Gibbs steps between two samples of one chain", 1, Integer.MAX_VALUE)
          .orElse(100);
  public static final Setting<Double> TEMPERATURE =
      Setting.real(
              "sample.temperature",
              "Divides the energy; below 1, samples are more probable and less diverse",
              "from 0.001 to 1000",
              x -> x >= 1e-3 && x <= 1e3)
          .orElse(1.0);
  public static final Setting<Boolean> MEANS =
      Setting.flag("sample.means", "Give the last step's expected values in place of its draws")
          .orElse(false);
  public static final Setting<List<Integer>> HOLD =
      Setting.integer(
              "sample.hold", "Columns, from 1, that keep their starting values", 1, Units.MOST)
          .list();
  public static final Setting<Integer> IMPUTE_STEPS =
      Setting.integer(
              "impute.steps",
              "Gibbs steps of burn-in; probabilities are averaged over as many more",
              1,
              Integer.MAX_VALUE)
          .orElse(100);
  public static final Setting<Integer> IMPUTE_CHAINS =
      Setting.integer(
              "impute.chains", "Chains that are averaged for each row", 1, MOST_CHAINS_FOR_A_ROW)
          .orElse(4);
  public static final Setting<Boolean> DRAW =
      Setting.flag("impute.draw", "Fill each row with one joint draw in place of probabilities")
          .orElse(false);

  private InferenceSettings() {}

  /** These, the engine's that apply, and those of every sampler. */
  public static List<Setting<?>> known(Plugins plugins) {
    return Stream.concat(
            Stream.<Setting<?>>of(
                LAYER,
                STEPS,
                CHAINS,
                THIN,
                TEMPERATURE,
                MEANS,
                HOLD,
                IMPUTE_STEPS,
                IMPUTE_CHAINS,
                DRAW,
                TrainingSettings.SAMPLER,
                TrainingSettings.BOUND,
                TrainingSettings.COST_MODEL,
                TrainingSettings.VERIFY,
                TrainingSettings.SEED,
                TrainingSettings.THREADS),
            plugins.all(Sampler.class).stream().flatMap(sampler -> sampler.settings().stream()))
        .distinct()
        .toList();
  }
}
