package io.leancd.cli.internal.bench.paper;

import com.google.common.math.Quantiles;
import io.leancd.api.LcdException;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.bench.Bench;
import io.leancd.cli.internal.page.Page;
import io.leancd.core.Training;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The rows of Tables 1 and 2: medians of interleaved runs, each checked for the bits of plain. */
final class Tables {
  private static final List<String> FIXED = List.of("plain", "bound", "pdp", "combined");
  private static final int WARM_UP_UPDATES = 30;

  private final Bench bench;
  private final int repeats;
  private final List<Map<String, String>> times = new ArrayList<>();
  private final List<Map<String, String>> operations = new ArrayList<>();

  /** The kinds of unit and trainers whose code is compiled. */
  private final Set<String> warm = new HashSet<>();

  Tables(Bench bench, int repeats) {
    this.bench = bench;
    this.repeats = repeats;
  }

  /** Measures an experiment's rows, each run cut to about {@code updates}. */
  void measure(Experiment experiment, Path folder, int updates) {
    int rows = (int) Math.min(experiment.rows(), (long) updates * experiment.batch());
    int perEpoch = rows / experiment.batch();
    int epochs = Math.min(experiment.epochs(), updates / perEpoch);
    Training training = experiment.training(bench, folder, rows).set("epochs", epochs);
    List<String> ways = new ArrayList<>(List.of("plain"));
    bench.settings().get(PaperSuite.WAYS).stream().distinct().forEach(ways::add);
    for (String trainer : bench.settings().get(PaperSuite.TRAINERS)) {
      if (warm.add(trainer + experiment.gaussian())) {
        int few = Math.min(rows, WARM_UP_UPDATES * experiment.batch() / 2);
        Training brief =
            experiment
                .training(bench, folder, few)
                .set("trainer", trainer)
                .set("epochs", 2)
                .set("k", 5);
        ways.forEach(way -> Timed.run(brief, way, bench.monitor()));
      }
      for (int k : experiment.steps()) {
        if (bench.settings().get(PaperSuite.STEPS).contains(k)) {
          String label = "%s %s-%s".formatted(experiment.name(), trainer, k);
          bench.monitor().note("Timing " + label + ".");
          Map<String, List<Timed>> runs =
              interleave(label, training.set("trainer", trainer).set("k", k), ways);
          record(label, rows + " x " + epochs, runs, way -> experiment.published(trainer, way, k));
        }
      }
    }
  }

  private Map<String, List<Timed>> interleave(String label, Training training, List<String> ways) {
    Map<String, List<Timed>> runs = new LinkedHashMap<>();
    Set<String> hashes = new HashSet<>();
    for (int repeat = 0; repeat < repeats; repeat++) {
      for (String way : ways) {
        Timed run = Timed.run(training, way, bench.monitor());
        runs.computeIfAbsent(way, unused -> new ArrayList<>()).add(run);
        hashes.add(run.hash());
        if (hashes.size() > 1) {
          throw new LcdException(
              "On %s, '%s' gave other bits than plain; train with --verify to find the unit."
                  .formatted(label, way));
        }
      }
    }
    return runs;
  }

  private void record(
      String label,
      String size,
      Map<String, List<Timed>> runs,
      Function<String, Optional<String>> published) {
    List<Timed> plain = Objects.requireNonNull(runs.get("plain"));
    Map<String, String> time = new LinkedHashMap<>(Map.of("run", label));
    Map<String, String> work = new LinkedHashMap<>(time);
    time.put("rows_x_epochs", size);
    time.put("plain_seconds", Text.rounded(seconds(plain), 3));
    runs.forEach(
        (way, timed) -> {
          if (!way.equals("plain")) {
            Timed first = timed.get(0);
            time.put(
                way,
                ratio(seconds(plain) / seconds(timed))
                    + published.apply(way).map(" (%s)"::formatted).orElse(""));
            work.put(
                way, ratio(plain.get(0).total("multiply_adds") / first.total("multiply_adds")));
            if (way.equals("bound") || way.equals("triangle")) {
              work.put(
                  way + "_decided",
                  ratio(first.total("decided_by_bounds") / first.epochs().size()));
            }
          }
        });
    List<Timed> adaptive = runs.get("adaptive");
    if (adaptive != null) {
      double best =
          FIXED.stream()
              .map(runs::get)
              .filter(Objects::nonNull)
              .mapToDouble(Tables::seconds)
              .min()
              .orElseThrow();
      time.put("adaptive_over_best", ratio(seconds(adaptive) / best));
    }
    times.add(time);
    operations.add(work);
  }

  private static double seconds(List<Timed> runs) {
    return Quantiles.median().compute(runs.stream().map(run -> run.total("seconds")).toList());
  }

  private static String ratio(double value) {
    return String.format(Locale.ROOT, "%.2f", value);
  }

  void report(Result result, Page page) {
    if (!times.isEmpty()) {
      result
          .put("same_bits", true)
          .put("speed_up_in_time", times)
          .put("speed_up_in_multiply_adds", operations);
      page.heading("Speed-up over plain in time, with the paper's in brackets").table(cells(times));
      page.heading("Speed-up in the multiply-adds of sampling").table(cells(operations));
    }
  }

  private static List<List<String>> cells(List<Map<String, String>> rows) {
    return Stream.concat(Stream.of(rows.get(0).keySet()), rows.stream().map(Map::values))
        .<List<String>>map(List::copyOf)
        .toList();
  }
}
