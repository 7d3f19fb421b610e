package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Units;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Trainers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WarmStartTest {
  static Stream<Units> units() {
    return Stream.of(Units.binary(70), Units.gaussian(5, 0.8), Units.categorical(List.of(3, 2, 4)));
  }

  private static Training on(Units units) {
    return Training.on(Fixtures.data(units, 47, 1))
        .startingFrom(Model.of(Fixtures.rbm(units, 9, 0.1, 2)))
        .batch(10);
  }

  @ParameterizedTest
  @MethodSource("units")
  void noEpochsLeaveTheModelAsItWas(Units units) {
    assertThat(on(units).epochs(0).run().bottom()).isEqualTo(Fixtures.rbm(units, 9, 0.1, 2));
  }

  @ParameterizedTest
  @MethodSource("units")
  void theBatchesOfAnEpochGiveItsBits(Units units) {
    for (String trainer : List.of("cd", "pcd")) {
      Training training = on(units).trainer(trainer).momentum(0.5).epochs(2);
      assertThat(fed(training, 2).layers()).isEqualTo(training.run().layers());
    }
  }

  @Test
  void soDoThoseOfWeightedRowsFromARandomStart() {
    DataSet rows =
        Fixtures.data(Units.binary(7), 30, 1)
            .withWeights(new Random(1).doubles(30, 0.2, 3).toArray());
    Training training = Training.on(rows).hidden(3).batch(8).epochs(3).set("optimizer", "adam");
    assertThat(fed(training, 3).layers()).isEqualTo(training.run().layers());
  }

  private static Model fed(Training training, int epochs) {
    try (TrainingInProgress fed = training.begin()) {
      for (int epoch = 1; epoch <= epochs; epoch++) {
        fed.batchesOfEpoch(epoch).forEach(fed::update);
        // Taking a model must not disturb the training.
        fed.model();
      }
      return fed.model();
    }
  }

  @Test
  void passesOverTheFirstRowsHaveTheBitsOfARun() {
    DataSet rows =
        Fixtures.data(Units.binary(7), 53, 1)
            .withWeights(IntStream.range(0, 53).mapToDouble(row -> row % 3 + 0.5).toArray());
    Training training = Training.on(rows).hidden(5).batch(10).epochs(3);
    try (TrainingInProgress fed = training.begin()) {
      IntStream.range(0, 3).forEach(epoch -> fed.pass(rows));
      assertThat(fed.model().layers()).isEqualTo(training.run().layers());
      long before = fed.updates();
      fed.pass(DataSet.of(new float[25][7]));
      assertThat(fed.updates()).isEqualTo(before + 3);
    }
  }

  @Test
  void aModelGoesOnWithRowsThatLackOneOfItsColumns() {
    Training training = Training.on(new float[][] {{1, Float.NaN, 0}, {0, Float.NaN, 1}}).epochs(3);
    assertThatThrownBy(training::run).hasMessageContaining("Column 2 is missing in every row");
    assertThat(training.startingFrom(Model.of(Fixtures.T)).run().bottom()).isNotEqualTo(Fixtures.T);
  }

  @Test
  void aBadBatchLeavesTheTrainingAsItWas() {
    Training training = on(Units.binary(4)).epochs(1);
    try (TrainingInProgress fed = training.begin()) {
      assertThatThrownBy(() -> fed.update(new float[3][5])).isInstanceOf(BadInputException.class);
      assertThatThrownBy(() -> fed.update(new float[11][4])).hasMessageContaining("'batch' is 10");
      assertThatThrownBy(() -> fed.update(new float[][] {{0, 1, 2, 0}}))
          .isInstanceOf(BadInputException.class);
      assertThat(fed.updates()).isZero();
      fed.batchesOfEpoch(1).forEach(fed::update);
      assertThat(fed.model().layers()).isEqualTo(training.run().layers());
    }
  }

  @Test
  void feedingPastThePlannedFallOfTheRateIsWarnedOfOnce() {
    List<String> warnings = new ArrayList<>();
    Training training = on(Units.binary(4)).epochs(1).monitor(Trainers.warningsInto(warnings));
    fed(training, 1);
    fed(training.stepSize("constant"), 3);
    assertThat(warnings).isEmpty();
    fed(training, 3);
    assertThat(warnings).singleElement().asString().contains("planned to fall over 5 updates");
  }

  @Test
  void aShapeThatIsNotTheModelsIsRefused() {
    assertThatThrownBy(on(Units.binary(4)).hidden(8)::resolve)
        .hasMessageContaining("the model to start from has [9]");
    assertThatThrownBy(Training.on(new float[5][4]).startingFrom(Model.of(Fixtures.T))::resolve)
        .isInstanceOf(BadInputException.class);
  }

  @Test
  void aCheckpointBelongsToItsStart(@TempDir Path folder) {
    Training saved = on(Units.binary(4)).epochs(1).checkpoint(folder.resolve("checkpoint"));
    saved.run();
    Model other = Model.of(Fixtures.rbm(Units.binary(4), 9, 0.1, 3));
    assertThatThrownBy(saved.startingFrom(other).resume()::resolve)
        .isInstanceOf(BadInputException.class);
  }

  @Test
  void howToSampleFollowsTheLatestTraining() {
    Model restarted = on(Units.binary(4)).set("pcd.restart", true).gibbsSteps(7).epochs(1).run();
    assertThat(restarted.fittedSteps()).contains(7);
    assertThat(on(Units.binary(4)).startingFrom(restarted).epochs(1).run().fittedSteps()).isEmpty();
  }
}
