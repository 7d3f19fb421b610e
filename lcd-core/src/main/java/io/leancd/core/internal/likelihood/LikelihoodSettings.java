package io.leancd.core.internal.likelihood;

import io.leancd.api.Setting;

/** How a partition function is found. */
public final class LikelihoodSettings {
  public static final Setting<String> METHOD =
      Setting.choice(
          "method",
          "How log Z is found; exact if a binary layer has at most 25 units, else ais",
          "exact",
          "ais",
          "raise");

  public static final Setting<Integer> RUNS =
      Setting.integer("ais.runs", "Annealing runs", 10, 100_000).orElse(200);

  public static final Setting<Integer> TEMPERATURES =
      Setting.integer("ais.temperatures", "Steps of each annealing run", 1, 10_000_000)
          .orElse(14_500);

  private LikelihoodSettings() {}
}
