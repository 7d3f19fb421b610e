package io.leancd.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Sampler;
import io.leancd.core.Training;
import io.leancd.core.testing.Fixtures;
import org.junit.jupiter.api.Test;

class SearchAcrossSamplersTest {
  @Test
  void everySamplerGivesTheSameSearchedModel() {
    Training training =
        Training.on(Fixtures.data(Units.binary(70), 120, 1))
            .set("step-size", "line-search")
            .set("hidden", 40)
            .set("batch", 50)
            .set("epochs", 3)
            .set("init.visible-bias", "zero");
    Rbm expected = training.set("sampler", "plain").run().bottom();
    assertThat(training.set("step-size", "constant").run().bottom()).isNotEqualTo(expected);
    assertThat(Plugins.installed().all(Sampler.class))
        .hasSizeGreaterThan(1)
        .allSatisfy(
            sampler ->
                assertThat(training.set("sampler", sampler.name()).run().bottom())
                    .isEqualTo(expected));
  }
}
