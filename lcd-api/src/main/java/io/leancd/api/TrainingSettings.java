package io.leancd.api;

import java.util.List;

/** The settings that any trainer may read. A plugin declares its own beside these. */
public final class TrainingSettings {
  /** The most rows in a batch and the most chains: their gradient sums must fit 32 bits. */
  private static final int MOST_ROWS = 65_535;

  public static final Setting<List<Integer>> HIDDEN =
      Setting.integer("hidden", "Units in each hidden layer", 1, Units.MOST)
          .list()
          .orElse(List.of(128));
  public static final Setting<String> HIDDEN_TYPE =
      Setting.choice(
              "hidden-type", "Type of an RBM's hidden units", "binary", "gaussian", "relu", "drelu")
          .orElse("binary");
  public static final Setting<String> VISIBLE =
      Setting.choice(
          "visible",
          "Type of the visible units; table for mixed columns; categorical if the data are, else"
              + " binary",
          "binary",
          "gaussian",
          "categorical",
          "table");
  public static final Setting<Double> SIGMA =
      Setting.real(
              "sigma",
              "Standard deviation of all Gaussian units; unless set, an RBM or DBN learns each"
                  + " column's",
              "from 1e-6 to 1e6",
              x -> x >= 1e-6 && x <= 1e6)
          .orElse(1.0);
  public static final Setting<String> TRAINER =
      Setting.text(
              "trainer",
              "Name of the trainer; auto takes ptt for data in far-apart clusters, else renewed")
          .orElse("auto");
  public static final Setting<Integer> K =
      Setting.integer(
              "k", "Gibbs steps in each update; 2 under ptt unless set", 1, Integer.MAX_VALUE)
          .orElse(5);
  public static final Setting<Integer> CHAINS =
      Setting.integer(
          "chains",
          "Persistent chains; unless set, as many as a batch has rows, or 100 to 400 under ptt",
          1,
          MOST_ROWS);
  public static final Setting<Integer> EPOCHS =
      Setting.integer(
              "epochs",
              "Passes over the data; unless set, small data get more, except under cd, pcd and ml",
              0,
              Integer.MAX_VALUE)
          .orElse(30);
  public static final Setting<Integer> BATCH =
      Setting.integer("batch", "Rows in each update; about 400 under ptt unless set", 1, MOST_ROWS)
          .orElse(100);
  public static final Setting<Double> RATE =
      Setting.positive(
          "rate", "Learning rate; unless set, chosen by the unit type and the optimizer");
  public static final Setting<String> STEP_SIZE =
      Setting.text("step-size", "Name of the policy that sets each update's rate").orElse("linear");
  public static final Setting<String> SAMPLER =
      Setting.text("sampler", "Name of the sampler; all give the same bits")
          .orElse("adaptive")
          .neutral();
  public static final Setting<String> BOUND =
      Setting.text("bound", "Name of the bound provider; triangle takes real states that it cannot")
          .orElse("weight-sum")
          .neutral();
  public static final Setting<String> COST_MODEL =
      Setting.text("cost-model", "Name of the model by which combined and adaptive choose")
          .orElse("machine")
          .neutral();
  public static final Setting<Boolean> VERIFY =
      Setting.flag(
              "verify", "Run the plain sampler alongside, and stop at the first unit that differs")
          .orElse(false)
          .neutral();
  public static final Setting<Long> SEED =
      Setting.seed("seed", "Decides every random draw").orElse(1L);
  public static final Setting<Integer> THREADS =
      Setting.integer(
              "threads", "Most threads to use; one for each processor unless set lower", 1, 1024)
          .neutral();

  /** Fewer updates than this leave even the plainest data unlearnt. */
  public static final int FEWEST_UPDATES = 1000;

  private TrainingSettings() {}

  /** The usual epochs, or as many more as give so many updates. */
  public static int epochsFor(int updates, int rows, int batch) {
    int perEpoch = (rows - 1) / batch + 1;
    return Math.max(Settings.defaults().get(EPOCHS), (updates - 1) / perEpoch + 1);
  }

  /** Every setting of this class. */
  public static List<Setting<?>> all() {
    return List.of(
        HIDDEN,
        HIDDEN_TYPE,
        VISIBLE,
        SIGMA,
        TRAINER,
        K,
        CHAINS,
        EPOCHS,
        BATCH,
        RATE,
        STEP_SIZE,
        SAMPLER,
        BOUND,
        COST_MODEL,
        VERIFY,
        SEED,
        THREADS);
  }
}
