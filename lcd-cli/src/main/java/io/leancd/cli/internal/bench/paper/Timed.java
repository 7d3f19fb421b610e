package io.leancd.cli.internal.bench.paper;

import io.leancd.api.EpochReport;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.core.ModelFiles;
import io.leancd.core.Training;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** One training, with the figures of its epochs. */
record Timed(String hash, List<EpochReport> epochs) {
  /** A way is a sampler, or one of two variants that take its gain apart. */
  static Timed run(Training training, String way, Monitor outer) {
    Map<String, Object> settings =
        switch (way) {
          case "skip-zeros" -> Map.of("sampler", "pdp", "pdp.reuse", false);
          case "triangle" -> Map.of("sampler", "bound", "bound", "triangle");
          default -> Map.of("sampler", way);
        };
    List<EpochReport> epochs = new ArrayList<>();
    Monitor listening =
        new Monitor() {
          @Override
          public void epoch(EpochReport report) {
            epochs.add(report);
          }

          @Override
          public boolean isCancelled() {
            return outer.isCancelled();
          }
        };
    Model model = training.settings(Settings.of(settings)).monitor(listening).run();
    return new Timed(ModelFiles.weightsHash(model), epochs);
  }

  /** A figure of each epoch; NaN where there is none. */
  double[] each(String figure) {
    return epochs.stream().mapToDouble(epoch -> epoch.number(figure).orElse(Double.NaN)).toArray();
  }

  double total(String figure) {
    return Arrays.stream(each(figure)).sum();
  }
}
