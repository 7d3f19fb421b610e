package io.leancd.core.internal.likelihood;

import io.leancd.api.DataSet;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.core.internal.threads.Sweep;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** How a partition function is found. */
public record LogZOptions(Optional<LogZMethod> method, int runs, int temperatures, long seed) {
  public static final int FEWEST_RUNS = 10;
  public static final int MOST_RUNS = 100_000;

  public static final Setting<String> METHOD =
      Setting.choice(
          "method",
          "How log Z is found; exact if a binary layer has at most 25 units, else ais",
          Arrays.stream(LogZMethod.values())
              .map(way -> way.name().toLowerCase(Locale.ROOT))
              .toArray(String[]::new));
  public static final Setting<Integer> RUNS =
      Setting.integer("ais.runs", "Annealing runs", FEWEST_RUNS, MOST_RUNS).orElse(200);
  public static final Setting<Integer> TEMPERATURES =
      Setting.integer("ais.temperatures", "Steps of each annealing run", 1, 10_000_000)
          .orElse(14_500);

  public static LogZOptions of(Settings settings) {
    return new LogZOptions(
        settings.find(METHOD).map(name -> LogZMethod.valueOf(name.toUpperCase(Locale.ROOT))),
        settings.get(RUNS),
        settings.get(TEMPERATURES),
        settings.get(TrainingSettings.SEED));
  }

  /** The method that was asked for, or else the best that the density allows. */
  public LogZMethod methodFor(Density density) {
    return method.orElse(density.isEnumerable() ? LogZMethod.EXACT : LogZMethod.AIS);
  }

  public Figure find(Density density, Optional<DataSet> rows, Sweep sweep) {
    return methodFor(density).find(density, rows, this, sweep);
  }
}
