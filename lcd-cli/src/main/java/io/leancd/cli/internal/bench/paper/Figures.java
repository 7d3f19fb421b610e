package io.leancd.cli.internal.bench.paper;

import io.leancd.api.Monitor;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.page.Chart;
import io.leancd.cli.internal.page.Page;
import io.leancd.core.Training;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Figures 3 to 5: how the gains and the flips change from epoch to epoch on MNIST. */
final class Figures {
  static final int ROWS = 10_000;

  private Figures() {}

  static void draw(Training mnist, int epochs, Monitor monitor, Result result, Page page) {
    double[] x = IntStream.rangeClosed(1, epochs).asDoubleStream().toArray();
    Chart bound = Chart.lines("Figure 3: bounds", "epoch", "speed-up");
    Chart visible = Chart.lines("Figure 4: visible units", "epoch", "share flipped");
    Chart hidden = Chart.lines("Figure 4: hidden units", "epoch", "share flipped");
    Chart partial = Chart.lines("Figure 5: partial dot product", "epoch", "speed-up");
    List<Map<String, String>> ends = new ArrayList<>();
    // So that the first epoch is not the compiler's.
    Stream.of("plain", "bound", "pdp")
        .forEach(way -> Timed.run(mnist.set("trainer", "cd").set("epochs", 1), way, monitor));
    for (int k : new int[] {1, 5, 10}) {
      String name = "CD-" + k;
      monitor.note("Drawing the figures of " + name + ".");
      Training training = mnist.set("trainer", "cd").set("k", k).set("epochs", epochs);
      Timed plain = Timed.run(training, "plain", monitor);
      Map<String, String> row = new LinkedHashMap<>(Map.of("run", name));
      BiConsumer<String, double[]> summarise =
          (column, y) ->
              row.put(
                  column,
                  Double.isNaN(y[0])
                      ? ""
                      : Text.rounded(y[0], 3) + " to " + Text.rounded(y[epochs - 1], 3));
      double[] byBounds = speedUps(plain, Timed.run(training, "bound", monitor));
      double[] byPartial = speedUps(plain, Timed.run(training, "pdp", monitor));
      bound.series(name, x, byBounds);
      partial.series(name, x, byPartial);
      visible.series(name, x, plain.each("flipped_visible"));
      hidden.series(name, x, plain.each("flipped_hidden"));
      summarise.accept("bound", byBounds);
      summarise.accept("pdp", byPartial);
      Stream.of("flipped_visible", "flipped_hidden")
          .forEach(flips -> summarise.accept(flips, plain.each(flips)));
      ends.add(row);
    }
    result.put("first_to_last_epoch", ends);
    page.heading("Epoch by epoch, on " + ROWS + " rows of MNIST")
        .chart(bound)
        .chart(partial)
        .chart(visible)
        .chart(hidden);
  }

  private static double[] speedUps(Timed plain, Timed other) {
    double[] before = plain.each("seconds");
    double[] after = other.each("seconds");
    return IntStream.range(0, before.length)
        .mapToDouble(epoch -> before[epoch] / after[epoch])
        .toArray();
  }
}
