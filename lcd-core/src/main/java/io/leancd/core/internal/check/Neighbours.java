package io.leancd.core.internal.check;

import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.api.Plot;
import io.leancd.api.Units;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.Copies;
import io.leancd.core.internal.rows.RowMeans;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Whether samples copy the training rows: how near they lie to those rows, beside how near the rows
 * lie to each other.
 */
final class Neighbours {
  private static final int MOST_QUERIES = 200;

  /** The words or floats that may be compared for each of the two groups. */
  private static final long MOST_COMPARISONS = 150_000_000;

  private final Units units;
  private final DataSet training;
  private final int[] references;
  private final double[] ofSamples;
  private final double[] ofRows;

  Neighbours(Units units, DataSet training, DataSet samples) {
    this.units = units;
    this.training = training;
    int queries = Math.min(MOST_QUERIES, samples.rows());
    long rowCost = units.isContinuous() ? training.columns() : Bits.words(training.columns());
    references = evenly(training.rows(), (int) Math.max(2, MOST_COMPARISONS / queries / rowCost));
    ofSamples = nearest(samples, evenly(samples.rows(), queries), false);
    ofRows =
        nearest(
            training,
            RowMeans.sample(
                training,
                Math.min(queries, Copies.inAnEpoch(training)),
                Address.of(0, Purpose.CHECK, -5)),
            true);
  }

  private static int[] evenly(int count, int most) {
    int chosen = Math.min(count, most);
    return IntStream.range(0, chosen).map(pick -> (int) ((long) pick * count / chosen)).toArray();
  }

  double[] ofSamples() {
    return ofSamples.clone();
  }

  /**
   * A row is not its own neighbour, but its duplicate is, as is a copy that its weight stands for.
   */
  double[] ofRows() {
    return ofRows.clone();
  }

  Optional<String> warning() {
    double copies = shareOfZeros(ofSamples);
    if (copies
        > shareOfZeros(ofRows)
            + 0.1
            + Findings.NOISE
                * Math.sqrt(copies * (1 - copies))
                * Cloud.noise(ofSamples.length, ofRows.length)) {
      return Optional.of(
          "%s%% of the samples are exact copies of training rows, while %s%% of those rows have a duplicate. Do not treat the samples as new or anonymous."
              .formatted(Math.round(100 * copies), Math.round(100 * shareOfZeros(ofRows))));
    }
    // Between near neighbours, one cell more or less says little.
    if (median(ofSamples) < 0.5 * median(ofRows) && (units.isContinuous() || median(ofRows) > 2)) {
      return Optional.of(
          "Samples lie much nearer to the training rows (median distance %s) than those rows do to each other (%s), so they may be near copies."
              .formatted(
                  Findings.rounded(median(ofSamples), 3), Findings.rounded(median(ofRows), 3)));
    }
    return Optional.empty();
  }

  String explanation() {
    return "The median distance to the nearest other real row is %s from a sample and %s from a real row (%s searched); much less would be copying. This is no guarantee of privacy."
        .formatted(
            Findings.rounded(median(ofSamples), 3),
            Findings.rounded(median(ofRows), 3),
            references.length == training.rows()
                ? "all were"
                : references.length + " of " + training.rows() + " were");
  }

  Plot plot() {
    Map<String, double[]> groups = new LinkedHashMap<>();
    groups.put("training rows", ofRows);
    groups.put("samples", ofSamples);
    return new Plot(
        Findings.COPYING,
        "Distance to the nearest training row",
        units.isContinuous() ? "Euclidean distance" : "cells that differ",
        false,
        groups);
  }

  private double[] nearest(DataSet source, int[] queries, boolean skipSelf) {
    Row[] rows =
        Arrays.stream(queries).mapToObj(query -> new Row().read(source, query)).toArray(Row[]::new);
    double[] nearest = new double[queries.length];
    Arrays.fill(nearest, Double.POSITIVE_INFINITY);
    Row other = new Row();
    for (int reference : references) {
      other.read(training, reference);
      for (int query = 0; query < queries.length; query++) {
        if (!skipSelf || queries[query] != reference || training.weight(reference) >= 2) {
          nearest[query] = Math.min(nearest[query], rows[query].distance(other));
        }
      }
    }
    return Arrays.stream(nearest).filter(Double::isFinite).toArray();
  }

  private static double shareOfZeros(double[] distances) {
    return Arrays.stream(distances).map(distance -> distance == 0 ? 1 : 0).average().orElse(1);
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().skip(values.length / 2).findFirst().orElse(0);
  }

  /**
   * A row as floats for Gaussian units, else as bits, to which probabilities are rounded. A gap
   * differs from nothing.
   */
  private final class Row {
    private final long[] bits = new long[Bits.words(training.columns())];
    private final float[] values = new float[training.columns()];
    private final long[] known = new long[bits.length];

    Row read(DataSet source, int row) {
      if (!units.isContinuous() && source.isBinary()) {
        source.copyBits(row, bits);
        Arrays.fill(known, -1L);
        return this;
      }
      source.copyValues(row, values);
      if (!units.isContinuous()) {
        Arrays.fill(known, 0);
        for (int column = 0; column < values.length; column++) {
          if (!Float.isNaN(values[column])) {
            Bits.set(known, column);
          }
          values[column] = Math.round(values[column]);
        }
        Bits.pack(values, values.length, bits);
      }
      return this;
    }

    double distance(Row other) {
      if (units.isContinuous()) {
        float sum = 0;
        for (int column = 0; column < values.length; column++) {
          float difference = values[column] - other.values[column];
          sum += Float.isNaN(difference) ? 0 : difference * difference;
        }
        return Math.sqrt(sum);
      }
      int differing = 0;
      for (int word = 0; word < bits.length; word++) {
        differing +=
            Long.bitCount((bits[word] ^ other.bits[word]) & known[word] & other.known[word]);
      }
      // A changed category turns one unit off and another on.
      return units.categories().isEmpty() ? differing : differing / 2.0;
    }
  }
}
