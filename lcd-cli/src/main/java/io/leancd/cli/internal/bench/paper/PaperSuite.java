package io.leancd.cli.internal.bench.paper;

import io.leancd.api.BadInputException;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.bench.Bench;
import io.leancd.cli.internal.bench.Suite;
import io.leancd.cli.internal.page.Page;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs the experiments whose data are at hand, and names the others. */
public final class PaperSuite implements Suite {
  private static final List<String> NAMES = Experiment.ALL.stream().map(Experiment::name).toList();
  private static final int QUICK_UPDATES = 20;
  private static final int QUICK_EPOCHS = 3;

  private static final Setting<String> FOLDER =
      Setting.text("bench.data", "The folder of the data sets; that of LCD_DATA unless set");
  private static final Setting<List<String>> SETS =
      Setting.choice(
              "bench.sets", "The data sets to time; all unless set", NAMES.toArray(String[]::new))
          .list();
  private static final Setting<Integer> UPDATES =
      Setting.integer(
          "bench.updates",
          "Most updates in a run; the paper's unless set, or 20 if quick",
          1,
          Integer.MAX_VALUE);
  private static final Setting<Integer> REPEATS =
      Setting.integer(
          "bench.repeats", "Runs whose median is taken; 3 unless set, or 1 if quick", 1, 1000);
  private static final Setting<Integer> FIGURE_EPOCHS =
      Setting.integer(
          "bench.figure-epochs",
          "Epochs of the figures, 0 for none; 100 unless set, or 3 if quick",
          0,
          10_000);
  static final Setting<List<Integer>> STEPS =
      Setting.integer("bench.k", "Which of the tables' values of k to time", 1, 10)
          .list()
          .orElse(List.of(1, 2, 5, 10));
  static final Setting<List<String>> TRAINERS =
      Setting.choice("bench.trainers", "The trainers to time", "cd", "pcd")
          .list()
          .orElse(List.of("cd", "pcd"));
  static final Setting<List<String>> WAYS =
      Setting.text(
              "bench.samplers",
              "The samplers to time against plain; skip-zeros is pdp without reuse, triangle is"
                  + " bound with that bound")
          .list()
          .orElse(List.of("bound", "triangle", "skip-zeros", "pdp", "combined", "adaptive"));

  @Override
  public String name() {
    return "paper";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(FOLDER, SETS, STEPS, TRAINERS, WAYS, UPDATES, REPEATS, FIGURE_EPOCHS);
  }

  @Override
  public void run(Bench bench, Result result, Page page) {
    Settings settings = bench.settings();
    Path folder =
        settings
            .find(FOLDER)
            .or(() -> Optional.ofNullable(System.getenv("LCD_DATA")))
            .map(Path::of)
            .filter(Files::isDirectory)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "The benchmark needs a folder of data sets; name one in LCD_DATA or"
                            + " bench.data (see docs/paper.md)."));
    int updates =
        settings.find(UPDATES).orElse(bench.isQuick() ? QUICK_UPDATES : Integer.MAX_VALUE);
    int epochs = settings.find(FIGURE_EPOCHS).orElse(bench.isQuick() ? QUICK_EPOCHS : 100);
    Tables tables = new Tables(bench, settings.find(REPEATS).orElse(bench.isQuick() ? 1 : 3));
    List<String> missing = new ArrayList<>();
    for (Experiment experiment : Experiment.ALL) {
      boolean atHand = Files.isRegularFile(folder.resolve(experiment.file()));
      if (settings.find(SETS).orElse(NAMES).contains(experiment.name())) {
        if (atHand) {
          tables.measure(experiment, folder, updates);
        } else {
          missing.add(experiment.name());
        }
      }
      if (atHand && epochs > 0 && experiment.name().equals("mnist")) {
        Figures.draw(
            experiment.training(bench, folder, Figures.ROWS),
            epochs,
            bench.monitor(),
            result,
            page);
      }
    }
    tables.report(result, page);
    result.put("no_data_for", missing);
    if (!missing.isEmpty()) {
      page.warning("No data for " + Text.of(missing) + ".");
    }
  }
}
