package io.leancd.core.internal.infer;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.likelihood.FreeEnergy;
import io.leancd.core.internal.likelihood.GapDensity;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.CheckedData;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.rows.RowMeans;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** How unusual rows are, and which of their cells make them so. */
public record Oddness(InferenceJob job) {
  /** The draws of a row's gaps over which its percentile is averaged. */
  private static final int DRAWS = 8;

  /** Fewer known cells would make a row more probable for that reason alone, so gaps are drawn. */
  public double[] percentiles(DataSet rows, DataSet reference) {
    DataSet others = CheckedData.of(job.fitting(reference), job.visible());
    double[] energies = energies(others, -1);
    double[] shares = RowMeans.shares(others);
    NavigableMap<Double, Double> upTo = new TreeMap<>(Map.of(Double.NEGATIVE_INFINITY, 0.0));
    for (int row = 0; row < energies.length; row++) {
      upTo.merge(-energies[row], shares[row], Double::sum);
    }
    double[] sum = {0};
    upTo.replaceAll((logWeight, share) -> sum[0] += share);
    DoubleUnaryOperator percentile =
        energy ->
            50
                * (upTo.lowerEntry(-energy).getValue() + upTo.floorEntry(-energy).getValue())
                / sum[0];
    DataSet own =
        job.fitting(rows)
            .withWeights(IntStream.range(0, rows.rows()).mapToDouble(row -> 1).toArray());
    double[] percentiles = Arrays.stream(energies(own, 0)).map(percentile).toArray();
    int[] gapped = Gaps.rowsOf(own);
    for (int draw = 1; draw < DRAWS && gapped.length > 0; draw++) {
      double[] again = energies(own.select(gapped), draw);
      for (int place = 0; place < gapped.length; place++) {
        percentiles[gapped[place]] +=
            (percentile.applyAsDouble(again[place]) - percentiles[gapped[place]]) / (draw + 1);
      }
    }
    return percentiles;
  }

  private double[] energies(DataSet rows, int draw) {
    long key = Address.with(Address.of(job.options().seed(), Purpose.GAPS, -3), draw);
    return job.freeEnergies(GapDensity.drawn(job.prepared().bottom(), rows, key, job.sweep()));
  }

  /** For each row and column, {@link VisibleLayer#surprise}; NaN for a gap. */
  public float[][] surprises(DataSet given) {
    if (job.isStack()) {
      throw new BadInputException("Only a model of one hidden layer can tell which cells are odd.");
    }
    DataSet rows = job.fitting(given);
    Units units = job.visible();
    Density.requireStates(rows, units);
    Parameters parameters = job.prepared().bottom();
    float[][] surprises = new float[rows.rows()][units.columns()];
    job.sweep()
        .run(
            "finding odd cells",
            surprises.length,
            16 * FreeEnergy.cyclesPerRow(parameters),
            () -> {
              VisibleLayer layer = VisibleLayer.of(units);
              FreeEnergy energy = new FreeEnergy(parameters);
              return row -> {
                energy.givenKnown(rows, row);
                for (int column = 0; column < units.columns(); column++) {
                  surprises[row][column] =
                      energy.isKnown(units.firstUnit(column))
                          ? (float) layer.surprise(energy, column)
                          : Float.NaN;
                }
              };
            });
    return surprises;
  }
}
