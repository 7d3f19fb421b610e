package io.leancd.pdp.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.DataSet;
import io.leancd.api.EpochReport;
import io.leancd.api.Monitor;
import io.leancd.core.Training;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConsensusTest {
  /**
   * CD-1 on 400 × 16, half of each layer on, takes 200 × 16 multiply-adds in each of two passes up
   * and 8 × 400 down. A chain's last state spares the second pass up, which leaves two thirds; the
   * consensus spares the first too, which leaves one.
   */
  @Test
  void rowsThatAreAlikeShareTheirSums() {
    assertThat(multiplyAdds(true) / multiplyAdds(false)).isBetween(0.25, 0.45);
  }

  private static double multiplyAdds(boolean reuse) {
    float[][] rows = new float[100][400];
    for (float[] row : rows) {
      Arrays.fill(row, 0, 200, 1);
    }
    List<EpochReport> epochs = new ArrayList<>();
    Training.on(DataSet.of(rows))
        .set("hidden", 16)
        .set("trainer", "cd")
        .set("k", 1)
        .set("epochs", 1)
        .set("threads", 1)
        .set("sampler", "pdp")
        .set("pdp.reuse", reuse)
        .monitor(
            new Monitor() {
              @Override
              public void epoch(EpochReport report) {
                epochs.add(report);
              }
            })
        .run();
    return epochs.get(0).number("multiply_adds").orElseThrow();
  }
}
