package io.leancd.cli.internal.report;

import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.page.Page;
import io.leancd.core.HiddenUnits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Hidden units' largest weights by name, where the data are neither pictures nor sequences. */
final class StrongestColumns {
  private static final int MOST_UNITS = 48;
  private static final int MOST_COLUMNS = 8;

  private StrongestColumns() {}

  static void addTo(Page page, HiddenUnits units, List<String> names) {
    double[] importance = units.importance();
    double[] activity = units.activity();
    List<List<String>> rows =
        new ArrayList<>(
            List.of(
                List.of(
                    "Unit",
                    "Importance",
                    units.type().isContinuous() ? "Mean" : "On in",
                    "Turned on by",
                    "Turned off by")));
    for (int unit : units.byImportance().stream().limit(MOST_UNITS).toList()) {
      double[] weights = units.weights(unit);
      Map<Boolean, String> sides =
          units.strongest(unit, MOST_COLUMNS).stream()
              .collect(
                  Collectors.partitioningBy(
                      visible -> weights[visible] > 0,
                      Collectors.mapping(
                          visible ->
                              "%s (%s)"
                                  .formatted(names.get(visible), Text.rounded(weights[visible], 2)),
                          Collectors.joining(", "))));
      rows.add(
          List.of(
              "h" + (unit + 1),
              Text.rounded(importance[unit], 2),
              units.type().isContinuous()
                  ? Text.rounded(activity[unit], 2)
                  : Math.round(100 * activity[unit]) + "%",
              sides.getOrDefault(true, ""),
              sides.getOrDefault(false, "")));
    }
    page.heading("What the hidden units learnt")
        .paragraph(
            "The %s most important of %s hidden units, with their largest weights. Importance is what the unit's state tells of a row, in bits."
                .formatted(rows.size() - 1, importance.length))
        .table(rows);
  }
}
