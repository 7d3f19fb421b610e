package io.leancd.dbn.internal;

import static io.leancd.core.internal.model.DeepTextbook.logProbability;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.Evaluation;
import io.leancd.core.Training;
import io.leancd.core.internal.model.DeepTextbook;
import io.leancd.core.testing.Fixtures;
import io.leancd.core.testing.Textbook;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DbmLearningTest {
  private static final float[][] ROWS = Fixtures.rows(Units.binary(4), 12, 3);

  /** Strong random weights, and one update of joint training on all rows. */
  private static Training start(String trainer) {
    return Training.on(ROWS)
        .set("trainer", trainer)
        .set("hidden", "3,3,2")
        .set("init.deviation", 1)
        .set("epochs", 0);
  }

  @Test
  void aMiddleRbmIsHalvedAndSharedBiasesAreAveraged() {
    Training onlyMiddle = start("dbn").set("layers.1.epochs", 1);
    List<Rbm> rbms = start("dbn").run().layers();
    List<Rbm> joined = start("dbm").run().layers();
    assertThat(joined.get(0).weights()).isEqualTo(rbms.get(0).weights());
    assertThat(joined.get(2).weights()).isEqualTo(rbms.get(2).weights());
    assertThat(joined.get(1).weight(2, 1)).isEqualTo(rbms.get(1).weight(2, 1) / 2);
    // With no weights at the bottom its doubling does nothing, so both train the same middle RBM.
    Training flat = onlyMiddle.set("layers.0.init.deviation", 0);
    rbms = flat.run().layers();
    joined = flat.set("trainer", "dbm").run().layers();
    for (int unit = 0; unit < 3; unit++) {
      assertThat(joined.get(2).visibleBias()[unit])
          .isEqualTo(joined.get(1).hiddenBias()[unit])
          .isEqualTo((rbms.get(1).hiddenBias()[unit] + rbms.get(2).visibleBias()[unit]) / 2);
    }
  }

  /** One step of CD-1 in one layer, on uniform rows, which layers without weights pass upwards. */
  @ParameterizedTest
  @CsvSource({"0,2,1,1", "1,1,1,0.5", "2,1,2,1"})
  void theOuterRbmsDoubleOneInputEach(int layer, int upward, int downward, double kept) {
    List<float[]> states = Textbook.binaryStates(3);
    float[][] rows = new float[60_000][];
    Arrays.setAll(rows, row -> states.get(row % states.size()));
    Training start =
        Training.on(rows)
            .set("trainer", "dbm")
            .set("hidden", "3,3,3")
            .set("init", Map.of("deviation", 0, "visible-bias", "zero"))
            .set("epochs", 0)
            .set("layers." + layer + ".init.deviation", 1);
    Map<String, Object> oneStep =
        Map.of("epochs", 1, "batch", rows.length, "k", 1, "rate", 1, "centering", false);
    Rbm before = scaled(start.run().layers().get(layer), 1 / kept);
    Rbm after = scaled(start.set("layers." + layer, oneStep).run().layers().get(layer), 1 / kept);

    Textbook up = new Textbook(scaled(before, upward));
    Textbook down = new Textbook(scaled(before, downward));
    for (int i = 0; i < 3; i++) {
      for (int j = 0; j < 3; j++) {
        double step = 0;
        for (float[] v : states) {
          double reached = states.stream().mapToDouble(from -> gibbsStep(up, down, from, v)).sum();
          step += (1 - reached) / states.size() * v[i] * up.hiddenProbabilities(v)[j];
        }
        assertThat((double) after.weight(i, j))
            .isCloseTo(before.weight(i, j) + step, within(0.007));
      }
    }
  }

  /** The probability of going from one visible state to another. */
  private static double gibbsStep(Textbook up, Textbook down, float[] from, float[] to) {
    double[] hidden = up.hiddenProbabilities(from);
    return Textbook.binaryStates(hidden.length).stream()
        .mapToDouble(
            h -> Math.exp(logProbability(hidden, h) + logProbability(down.visibleMeans(h), to)))
        .sum();
  }

  private static Rbm scaled(Rbm rbm, double factor) {
    float[][] weights = rbm.weights();
    for (float[] row : weights) {
      for (int unit = 0; unit < row.length; unit++) {
        row[unit] *= (float) factor;
      }
    }
    return new Rbm(rbm.visible(), weights, rbm.visibleBias(), rbm.hiddenBias());
  }

  /** The upper RBM's visible biases start at the log-odds of what it is fed. */
  @ParameterizedTest
  @CsvSource({"dbn,1,samples", "dbn,1,probabilities", "dbm,2,samples"})
  void anUpperLayerIsFedWhatTheOneBelowInfers(String trainer, int gain, String feed) {
    float[][] rows = Collections.nCopies(20_000, new float[] {1, 0, 1, 1}).toArray(float[][]::new);
    Model model =
        Training.on(rows)
            .settings(start(trainer).resolve().filter(key -> !key.startsWith("joint.")))
            .set("init.deviation", 0.5)
            .set("stack.feed", feed)
            .run();
    double[] inputs = new Textbook(model.bottom()).hiddenInputs(rows[0]);
    // A DBM averages that bias with the zero one of the RBM below.
    for (int unit = 0; unit < inputs.length; unit++) {
      assertThat(Textbook.sigmoid(gain * model.layers().get(1).visibleBias()[unit]))
          .isCloseTo(Textbook.sigmoid(gain * inputs[unit]), within(0.015));
    }
  }

  /**
   * Melchior et al. 2016: with offsets m, {@code ΔW = Δ⟨(x − m)(y − m)ᵀ⟩}, and a layer's bias moves
   * by {@code Δ⟨x⟩} less ΔW times the offsets of each neighbour.
   */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aJointUpdateFollowsTheTextbooksGradient(boolean centred) {
    DeepTextbook before = new DeepTextbook(start("dbm").run());
    Model after =
        start("dbm")
            .set(
                "joint",
                Map.of("epochs", 1, "rate", 1, "chains", 60_000, "k", 15, "centering", centred))
            .set("dbm.sweeps", 100)
            .set("dbm.tolerance", 0)
            .run();
    Map<List<float[]>, Double> phases = phases(before);
    for (int layer = 0; layer <= 3; layer++) {
      float[] bias = bias(before.model(), layer);
      for (int unit = 0; unit < bias.length; unit++) {
        double biasStep = moment(phases, layer, unit, s -> 1);
        for (int other : new int[] {layer - 1, layer + 1}) {
          for (int j = 0; other >= 0 && other <= 3 && j < bias(after, other).length; j++) {
            int neighbour = j;
            double own = centred ? dataMean(phases, layer, unit) : 0;
            double offset = centred ? dataMean(phases, other, j) : 0;
            double step =
                moment(phases, layer, unit, s -> s.get(other)[neighbour] - offset)
                    - own * moment(phases, other, j, s -> 1);
            biasStep -= step * offset;
            if (other > layer) {
              assertThat((double) after.layers().get(layer).weight(unit, j))
                  .isCloseTo(
                      before.model().layers().get(layer).weight(unit, j) + step, within(0.008));
            }
          }
        }
        assertThat((double) bias(after, layer)[unit])
            .isCloseTo(bias[unit] + biasStep, within(0.012));
      }
    }
  }

  /** States of all layers, with their shares: positive under the data, negative under the model. */
  private static Map<List<float[]>, Double> phases(DeepTextbook book) {
    Map<List<float[]>, Double> shares = new HashMap<>();
    for (float[] v : ROWS) {
      Stream<float[]> means = Arrays.stream(book.meanField(v, 100)).map(DeepTextbook::floats);
      shares.put(Stream.concat(Stream.of(v), means).toList(), 1.0 / ROWS.length);
    }
    double logZ = book.logZ();
    for (List<float[]> h : book.hiddenStates()) {
      float[] v = DeepTextbook.floats(book.layer(0).visibleMeans(h.get(0)));
      shares.put(
          Stream.concat(Stream.of(v), h.stream()).toList(), -Math.exp(book.logWeight(h) - logZ));
    }
    return shares;
  }

  /** Data minus model, of one unit times a factor. */
  private static double moment(
      Map<List<float[]>, Double> phases,
      int layer,
      int unit,
      ToDoubleFunction<List<float[]>> factor) {
    return phases.entrySet().stream()
        .mapToDouble(
            s -> s.getValue() * s.getKey().get(layer)[unit] * factor.applyAsDouble(s.getKey()))
        .sum();
  }

  private static double dataMean(Map<List<float[]>, Double> phases, int layer, int unit) {
    return moment(phases, layer, unit, s -> phases.get(s) > 0 ? 1 : 0);
  }

  private static float[] bias(Model model, int layer) {
    return layer == 0 ? model.bottom().visibleBias() : model.layers().get(layer - 1).hiddenBias();
  }

  /** Bars and stripes on 3 × 3 pixels: no model exceeds −2.60, and coin flips give −6.24. */
  @Test
  void jointTrainingRaisesTheBound() {
    float[][] rows = new float[16][9];
    for (int row = 0; row < 16; row++) {
      for (int pixel = 0; pixel < 9; pixel++) {
        rows[row][pixel] = row >> (row < 8 ? pixel / 3 : pixel % 3) & 1;
      }
    }
    Training training =
        Training.on(rows)
            .set("trainer", "dbm")
            .set("hidden", "12,6")
            .set("epochs", 200)
            .set("monitor.rows", 0);
    ToDoubleFunction<Training> bound =
        run -> Evaluation.of(run.run()).logLikelihood(DataSet.of(rows)).perRow().value();
    assertThat(bound.applyAsDouble(training.set("joint.epochs", 1000)))
        .isGreaterThan(bound.applyAsDouble(training.set("joint.epochs", 0)) + 0.5)
        .isLessThan(-2.59);
  }
}
