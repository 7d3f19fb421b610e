package io.leancd.cli.internal.bench.paper;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leancd.api.LcdException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.core.Training;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class RelayTest {
  private static final Training TRAINING =
      Training.on(new float[][] {{0, 1}, {1, 1}}).set("hidden", 2).set("epochs", 5);
  private static final List<Settings> WAYS =
      List.of(Timer.sampler("plain"), Timer.sampler("pdp").with("seed", 99));

  @Test
  void aWayWithOtherBitsIsNamed() {
    assertThatThrownBy(() -> new Relay(2, Monitor.SILENT).run(TRAINING, WAYS))
        .isInstanceOf(LcdException.class)
        .hasMessageMatching(".*pdp.* gave other bits than .*plain.*");
  }

  @Test
  void cancellingEndsEveryWay() {
    Monitor cancelled =
        new Monitor() {
          @Override
          public boolean isCancelled() {
            return true;
          }
        };
    assertThatThrownBy(() -> new Relay(1, cancelled).run(TRAINING, WAYS))
        .isInstanceOf(CancellationException.class);
  }
}
