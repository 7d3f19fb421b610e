package io.leancd.cli.internal.bench.paper;

import io.leancd.api.Setting;
import io.leancd.cli.internal.bench.Bench;
import java.util.List;

/** Which of the paper's experiments to run, and how far to cut them. */
final class PaperSettings {

  static final Setting<List<String>> PARTS =
      anyOf("bench.parts", "The parts of the paper to rerun", "tables", "figures", "bounds");
  static final Setting<List<String>> SETS =
      anyOf(
          "bench.sets",
          "The tables' data sets",
          Experiment.ALL.stream().map(Experiment::name).toArray(String[]::new));
  static final Setting<List<String>> STEPS =
      anyOf("bench.k", "The tables' Gibbs steps", "1", "2", "5", "10");
  static final Setting<List<String>> TRAINERS =
      anyOf("bench.trainers", "The tables' trainers", "cd", "pcd");
  static final Setting<List<String>> SAMPLERS =
      Setting.text(
              "bench.samplers",
              "The samplers to time against plain; skip-zeros is pdp without reuse")
          .list()
          .orElse(List.of("bound", "skip-zeros", "pdp", "combined", "adaptive"));
  private static final Setting<Double> SECONDS =
      Setting.real(
          "bench.seconds",
          "Cut each run of the tables so that plain takes about this long; uncut unless set, or 0.1"
              + " if quick",
          "above 0",
          x -> x > 0);
  private static final Setting<Integer> REPEATS =
      Setting.integer(
          "bench.repeats",
          "Runs whose median the tables give; 3 unless set, or 1 if quick",
          1,
          1000);
  private static final Setting<Integer> FIGURE_EPOCHS =
      Setting.integer(
          "bench.figure-epochs", "Epochs of the figures; 100 unless set, or 3 if quick", 1, 10_000);

  static final List<Setting<?>> ALL =
      List.of(PARTS, SETS, STEPS, TRAINERS, SAMPLERS, SECONDS, REPEATS, FIGURE_EPOCHS);

  private PaperSettings() {}

  private static Setting<List<String>> anyOf(String key, String help, String... choices) {
    return Setting.choice(key, help, choices).list().orElse(List.of(choices));
  }

  static double seconds(Bench bench) {
    return bench.settings().find(SECONDS).orElse(bench.isQuick() ? 0.1 : Double.POSITIVE_INFINITY);
  }

  static double warmUpSeconds(Bench bench) {
    return Math.min(0.3, seconds(bench)) / 2;
  }

  static int repeats(Bench bench) {
    return bench.settings().find(REPEATS).orElse(bench.isQuick() ? 1 : 3);
  }

  static int figureEpochs(Bench bench) {
    return bench.settings().find(FIGURE_EPOCHS).orElse(bench.isQuick() ? 3 : 100);
  }
}
