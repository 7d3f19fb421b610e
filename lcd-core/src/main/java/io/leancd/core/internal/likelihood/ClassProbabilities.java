package io.leancd.core.internal.likelihood;

import com.google.common.primitives.Doubles;
import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.threads.Sweep;
import java.util.Arrays;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * {@code P(class | the row's other known cells)}, whatever label a row has (Larochelle and Bengio
 * 2008).
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record ClassProbabilities(double[][] probabilities, int[] labels, double[] weights) {
  /** For checked rows of an RBM with a target. */
  public static ClassProbabilities of(Parameters parameters, DataSet rows, long seed, Sweep sweep) {
    Units units = parameters.visible();
    double[][] probabilities = new double[rows.rows()][units.classes()];
    int[] labels = new int[rows.rows()];
    sweep.run(
        "predicting",
        labels.length,
        FreeEnergy.cyclesPerRow(parameters) + 10_000,
        () ->
            row -> {
              float[] cells = Gaps.cells(rows, row);
              labels[row] = Gaps.label(cells, units);
              Posterior posterior =
                  GapSum.of(parameters, Gaps.hideLabel(cells, units), GapSum.keyOf(cells, seed));
              Arrays.setAll(
                  probabilities[row],
                  label -> posterior.mean(posterior.size() - units.classes() + label));
            });
    return new ClassProbabilities(
        probabilities,
        labels,
        IntStream.range(0, labels.length).mapToDouble(rows::weight).toArray());
  }

  /** The likeliest class; of equal ones, the first. */
  public int predicted(int row) {
    return Doubles.indexOf(probabilities[row], Doubles.max(probabilities[row]));
  }

  /** The rows that have a label and a weight. */
  public IntStream labelled() {
    return IntStream.range(0, labels.length).filter(row -> labels[row] >= 0 && weights[row] > 0);
  }

  /** The weighted share of the labelled rows that are predicted wrongly. */
  public OptionalDouble error() {
    double total = weightOf(labelled());
    return total == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of(
            weightOf(labelled().filter(row -> predicted(row) != labels[row])) / total);
  }

  private double weightOf(IntStream rows) {
    return rows.mapToDouble(row -> weights[row]).reduce(0, Double::sum);
  }

  /**
   * The mean, over the classes that occur, of the area under the ROC curve of each against the
   * rest.
   */
  public OptionalDouble auc() {
    int[] occurring = labelled().map(row -> labels[row]).distinct().sorted().toArray();
    return occurring.length < 2
        ? OptionalDouble.empty()
        : OptionalDouble.of(
            Arrays.stream(occurring).mapToDouble(this::auc).reduce(0, Double::sum)
                / occurring.length);
  }

  /**
   * The chance that a row of the class has a higher probability than one of the rest, with ties as
   * halves.
   */
  private double auc(int label) {
    Map<Double, double[]> byScore = new TreeMap<>();
    labelled()
        .forEach(
            row ->
                byScore
                        .computeIfAbsent(probabilities[row][label], score -> new double[2])[
                        labels[row] == label ? 1 : 0] +=
                    weights[row]);
    double others = 0;
    double own = 0;
    double area = 0;
    for (double[] tied : byScore.values()) {
      area += tied[1] * (others + tied[0] / 2);
      others += tied[0];
      own += tied[1];
    }
    return area / (own * others);
  }
}
