package io.leancd.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.Units;
import io.leancd.api.spi.CostModel;
import io.leancd.api.spi.CostModel.Strategy;
import io.leancd.api.spi.Workload;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The tests that every {@link CostModel} must pass. */
public abstract class CostModelContract extends PluginContract<CostModel> {
  protected CostModelContract() {
    super(CostModel.class);
  }

  @Test
  public void costsAreFiniteAndBetterBoundsNeverCostMore() {
    CostModel.Costs costs = plugin().start(context());
    for (int units : new int[] {1, 500, Units.MOST}) {
      for (Workload step :
          List.of(
              new Workload(units, 25).fromReal(),
              new Workload(units, units).fromBinary(0, 0, 1),
              new Workload(units, units).fromBinary(units / 2.0, units, 0))) {
        for (Strategy strategy : Strategy.values()) {
          double useless = costs.of(strategy, step.withBounds(0, 0.01));
          assertThat(useless).as("%s", strategy).isFinite();
          assertThat(costs.of(strategy, step.withBounds(1, 0.01)))
              .as("%s", strategy)
              .isBetween(0.0, useless);
        }
      }
    }
  }

  @Test
  public void leavesTheBitsAlone() {
    assertThat(
            training().set("sampler", "adaptive").set("cost-model", plugin().name()).run().layers())
        .isEqualTo(training().set("sampler", "plain").run().layers());
  }
}
