package io.leancd.cli.internal.bench.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.DataSet;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SearchSuiteTest {
  @Test
  void theToyRowsHaveTheTrueModelsFrequencies() {
    int[] counts = new int[3];
    float[] row = new float[2];
    for (int seed = 1; seed <= 20; seed++) {
      DataSet rows = Problem.toy(1, 1).rows().apply(seed);
      for (int index = 0; index < rows.rows(); index++) {
        rows.copyValues(index, row);
        counts[(int) (row[0] + row[1])]++;
      }
    }
    // 4 : 2 (1 + e^0.5)² : (1 + e)², within four standard errors.
    assertThat(counts[0] / 20_000.0).isCloseTo(0.12556, within(0.01));
    assertThat(counts[2] / 20_000.0).isCloseTo(0.43399, within(0.014));
  }

  @Test
  void theSearchNeedsAtMostAFifthOfTheLoopsOnTheToyModel() {
    Problem toy = Problem.toy(3, 3);
    Map<String, Settings> methods = new LinkedHashMap<>(toy.methods());
    methods.keySet().removeIf(name -> name.startsWith("CD"));
    List<Map<String, Object>> rows =
        new Comparison(
                new Problem(toy.name(), toy.seeds(), toy.rows(), toy.truth(), methods),
                Monitor.SILENT)
            .rows();
    assertThat(rows).extracting(row -> row.get("method")).containsExactly("ML", "ML with search");
    assertThat((double) rows.get(1).get("loops_to_target"))
        .isLessThanOrEqualTo((double) rows.get(0).get("loops_to_target") / 5);
  }
}
