package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Units;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Trainer;
import io.leancd.api.spi.TrainingJob;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Trainers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class OwnLoopTrainerTest {
  private final Training training =
      Training.on(Fixtures.rows(Units.binary(3), 20, 1)).hidden(2).epochs(2);
  private final List<String> warnings = new ArrayList<>();

  private Training by(Function<TrainingJob, Model> train) {
    return Trainers.using(Trainers.withOwnLoop(train), training)
        .monitor(Trainers.warningsInto(warnings));
  }

  @Test
  void settingsThatCameToNothingAreWarnedOf() {
    Training constant = by(job -> Model.of(Fixtures.T));
    assertThat(constant.rate(0.3).run().bottom()).isEqualTo(Fixtures.T);
    assertThat(warnings).isEmpty();
    constant.momentum(0.9).weightDecay(0.1).run();
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("'probe'", "'momentum', 'weight-decay'");
  }

  @Test
  void settingsThatItHandsOnHaveTheirEffect() {
    Model model =
        by(job -> job.train(job.data(), job.settings().with("trainer", "cd"))).momentum(0.9).run();
    assertThat(model.layers()).isEqualTo(training.trainer("cd").momentum(0.9).run().layers());
    assertThat(warnings).isEmpty();
  }

  @Test
  @SuppressWarnings("deprecation")
  void theEngineStillServesItsParts() {
    List<Plugins> found = new ArrayList<>();
    by(job -> {
          found.add(job.engine(Plugins.class));
          return Model.of(Fixtures.T);
        })
        .run();
    assertThat(found.get(0).named(Trainer.class, "probe").name()).isEqualTo("probe");
  }

  @Test
  void whatNeedsTheEnginesLoopIsRefused() {
    Training own = by(job -> Model.of(Fixtures.T));
    assertThatThrownBy(own.startingFrom(Model.of(Fixtures.T))::resolve)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("'probe'");
    assertThatThrownBy(own::begin).hasMessageContaining("cannot be fed");
  }
}
