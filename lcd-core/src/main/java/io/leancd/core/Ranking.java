package io.leancd.core;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.core.internal.rows.CheckedData;
import io.leancd.core.internal.rows.RowMeans;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;

/**
 * Orders models by their likelihood of held-out rows, and says which cannot be told apart.
 * Immutable.
 *
 * <pre>{@code
 * Ranking.empty().with("small", Evaluation.of(small), rows).with("large", Evaluation.of(large), rows).places();
 * }</pre>
 */
public final class Ranking {
  private static final double NORMAL_95 = 1.96;

  /**
   * One model's result.
   *
   * @param rank from 1; a model shares that of a better one from which it cannot be told apart
   * @param lower with {@code upper}, a 95% interval that holds the choice of rows and the error of
   *     log Z
   * @param warning a reason to distrust the figure, by which the model then beats no other
   */
  public record Place(
      String name,
      int rank,
      double logLikelihood,
      double lower,
      double upper,
      Optional<String> warning) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Entry(String name, DataSet rows, double[] logWeights, Estimate perRow) {}

  private final List<Entry> entries;

  private Ranking(List<Entry> entries) {
    this.entries = entries;
  }

  public static Ranking empty() {
    return new Ranking(List.of());
  }

  /**
   * Measures one more model, by its evaluation's settings.
   *
   * @throws BadInputException if the rows have no likelihood under it, or are not those of the
   *     others
   */
  public Ranking with(String name, Evaluation evaluation, DataSet heldOut) {
    DataSet rows = evaluation.states(heldOut);
    if (!entries.isEmpty()
        && !CheckedData.sha256(entries.get(0).rows).equals(CheckedData.sha256(rows))) {
      throw new BadInputException(
          "%s and %s see different rows, so their likelihoods cannot be compared; give both the same, prepared alike."
              .formatted(entries.get(0).name, name));
    }
    Entry entry =
        new Entry(name, rows, evaluation.logWeights(rows), evaluation.logLikelihood(rows).perRow());
    return new Ranking(Stream.concat(entries.stream(), Stream.of(entry)).toList());
  }

  /** From the best down. */
  public List<Place> places() {
    List<Entry> sorted =
        entries.stream()
            .sorted(Comparator.comparingDouble(entry -> -entry.perRow.value()))
            .toList();
    List<Place> places = new ArrayList<>();
    int leader = 0;
    for (Entry entry : sorted) {
      if (isClearlyBetter(sorted.get(leader), entry)) {
        leader = places.size();
      }
      Estimate own = entry.perRow;
      double ofRows = margin(entry.rows, entry.logWeights);
      places.add(
          new Place(
              entry.name,
              leader + 1,
              own.value(),
              own.value() - StrictMath.hypot(ofRows, own.value() - own.lower()),
              own.value() + StrictMath.hypot(ofRows, own.upper() - own.value()),
              own.warning()));
    }
    return places;
  }

  /** Row by row, since a row that is hard for one model is hard for the other. */
  private static boolean isClearlyBetter(Entry better, Entry worse) {
    double ofLogZ =
        StrictMath.hypot(
            better.perRow.value() - better.perRow.lower(),
            worse.perRow.upper() - worse.perRow.value());
    double ofRows =
        margin(better.rows, MathArrays.ebeSubtract(better.logWeights, worse.logWeights));
    // Annealing that fails flatters a model, which matters only if that one leads.
    return better.perRow.warning().isEmpty()
        && better.perRow.value() - worse.perRow.value() > StrictMath.hypot(ofLogZ, ofRows);
  }

  private static double margin(DataSet rows, double[] values) {
    return NORMAL_95 * RowMeans.standardError(rows, values).orElse(0);
  }
}
