package io.leancd.cli.internal.report;

import io.leancd.api.EpochReport;
import io.leancd.api.Metrics;
import io.leancd.cli.internal.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * The epochs of one stage of training: all of an RBM's, or those of one layer of a stack.
 *
 * @param name empty for an RBM
 */
record Stage(String name, List<EpochReport> epochs) {
  static List<Stage> split(List<EpochReport> epochs) {
    Map<String, List<EpochReport>> stages = new LinkedHashMap<>();
    for (EpochReport epoch : epochs) {
      stages
          .computeIfAbsent(Text.of(epoch.values().get(Metrics.STAGE)), name -> new ArrayList<>())
          .add(epoch);
    }
    return stages.entrySet().stream()
        .map(stage -> new Stage(stage.getKey(), stage.getValue()))
        .toList();
  }

  /** This stage with only the epochs that measured a figure. */
  Stage with(String figure) {
    return new Stage(
        name, epochs.stream().filter(epoch -> epoch.number(figure).isPresent()).toList());
  }

  /** A figure's values, in the epochs that measured it. */
  double[] values(String figure) {
    return epochs.stream().flatMapToDouble(epoch -> epoch.number(figure).stream()).toArray();
  }

  OptionalDouble last(String figure) {
    return Arrays.stream(values(figure)).reduce((earlier, later) -> later);
  }
}
