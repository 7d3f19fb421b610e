package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Warning;
import io.leancd.core.testing.Textbook;
import io.leancd.core.testing.TwoModes;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckTest {
  private static final DataSet REAL = DataSet.of(TwoModes.rows(1000, 40, 0.5, 1));

  /**
   * With a tilt of 0, nearly the rows' true distribution: a cell is flipped with probability 0.1.
   */
  private static Model model(int hidden, float tilt) {
    return Model.of(TwoModes.rbm(40, hidden, (float) (2 * Math.log(9) / hidden), tilt));
  }

  private static List<String> codes(Verdict verdict) {
    return verdict.warnings().stream().map(Warning::code).toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void theTrueModelPasses(int seed) {
    Verdict verdict =
        Check.against(REAL)
            .set("seed", seed)
            .heldOut(DataSet.of(TwoModes.rows(500, 40, 0.5, 2)))
            .judge(model(1, 0));
    assertThat(verdict.warnings()).isEmpty();
    assertThat((double) verdict.figures().get("log_likelihood"))
        .isCloseTo(40 * (0.1 * Math.log(0.1) + 0.9 * Math.log(0.9)) - Math.log(2), within(0.5));
    assertThat((double) verdict.figures().get("independent_log_likelihood"))
        .isCloseTo(-40 * Math.log(2), within(0.1));
    assertThat((double) verdict.figures().get("adversarial_accuracy")).isCloseTo(0.5, within(0.06));
  }

  @Test
  void eachFaultOfAModelHasItsCode() {
    Check check = Check.against(REAL);
    assertThat(codes(check.judge(model(1, 0.85f)))).containsExactly("wrong-shares");
    assertThat(codes(check.judge(model(1, 5)))).containsExactly("lost-cluster");
    assertThat(codes(check.judge(model(1, 60)))).contains("lost-cluster", "worse-than-independent");
    assertThat(codes(check.judge(Model.of(TwoModes.rbm(40, 4, 0.001f, 0)))))
        .containsExactly("undertrained", "constant-features");
    assertThat(codes(check.judge(model(1, 0).withTrainingLogZ(OptionalDouble.of(100)))))
        .containsExactly("log-z-drift");
  }

  @Test
  void aModeThatAnnealingMissesIsFoundByTheCheckAndByEveryEstimate() {
    Model model = Model.of(TwoModes.rbm(200, 32, 0.14f, 50));
    DataSet zeros = DataSet.of(TwoModes.rows(200, 200, 0, 1));
    assertThat(codes(Check.against(zeros).brief().judge(model)))
        .contains("hidden-mode", "worse-than-independent", "not-mixed");
    for (String method : List.of("ais", "raise")) {
      assertThat(
              Evaluation.of(model)
                  .method(method)
                  .runs(20)
                  .temperatures(200)
                  .logZ(zeros)
                  .warning()
                  .orElseThrow())
          .contains("probe");
    }
  }

  @Test
  void anyToolsSamplesAreJudged() {
    Check check = Check.against(REAL);
    assertThat(check.judge(DataSet.of(TwoModes.rows(500, 40, 0.5, 2))).warnings()).isEmpty();
    assertThat(check.judge(DataSet.of(TwoModes.rows(12, 40, 0.5, 2))).warnings()).isEmpty();
    assertThat(codes(check.judge(DataSet.of(TwoModes.rows(500, 40, 0.02, 2)))))
        .containsExactly("lost-cluster");
    assertThat(codes(check.judge(REAL))).containsExactly("copies");
    assertThatThrownBy(() -> check.judge(DataSet.of(new float[3])))
        .isInstanceOf(BadInputException.class);
  }

  @Test
  void aRankingPartsOnlyWhatItCanTellApart() {
    List<Ranking.Place> places =
        Ranking.empty()
            .with("lopsided", Evaluation.of(model(1, 5)), REAL)
            .with("near", Evaluation.of(model(1, 0.01f)), REAL)
            .with("true", Evaluation.of(model(1, 0)), REAL)
            .places();
    assertThat(places).extracting(Ranking.Place::rank).containsExactly(1, 1, 3);
    assertThat(places.get(2).name()).isEqualTo("lopsided");
    // Half of the rows lose 5 nats, and all the change in log Z.
    assertThat(places.get(0).logLikelihood() - places.get(2).logLikelihood())
        .isCloseTo(Textbook.softplus(5) - Math.log(2) - 2.5, within(0.01));
  }
}
