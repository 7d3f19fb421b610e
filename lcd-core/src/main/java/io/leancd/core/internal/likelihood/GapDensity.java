package io.leancd.core.internal.likelihood;

import io.leancd.api.DataSet;
import io.leancd.api.Monitor;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.rows.ChangedRows;
import io.leancd.core.internal.rows.CheckedData;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.rows.RowMeans;
import io.leancd.core.internal.threads.Sweep;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.units.ChainStates;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.Independent;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A model's distribution over rows that may have gaps, which are summed out.
 *
 * @param complete the distribution over rows without any
 * @param bottom the lowest weights
 */
public record GapDensity(Density complete, Parameters bottom, long seed) implements Density {
  /** The draws of a row's gaps over which a stack's bound is averaged. */
  private static final int DRAWS = 8;

  private static final int TYPICAL_ROWS = 1000;

  @Override
  public LogWeights logWeights(DataSet rows, Sweep sweep) {
    int[] gapped = Gaps.rowsOf(rows);
    if (gapped.length == 0) {
      return complete.logWeights(rows, sweep);
    }
    double[] values = new double[rows.rows()];
    double[] shares = RowMeans.shares(rows);
    double squaredMargin = 0;
    int[] others =
        IntStream.range(0, values.length)
            .filter(row -> Arrays.binarySearch(gapped, row) < 0)
            .toArray();
    if (others.length > 0) {
      LogWeights found = complete.logWeights(rows.select(others), sweep);
      IntStream.range(0, others.length)
          .forEach(place -> values[others[place]] = found.values()[place]);
      double margin =
          found.margin().orElse(0) * Arrays.stream(others).mapToDouble(row -> shares[row]).sum();
      squaredMargin = margin * margin;
    }
    double[] variances =
        sweep.map(
            "summing gaps out",
            gapped.length,
            GapSum.cycles(bottom),
            () ->
                place -> {
                  float[] cells = Gaps.cells(rows, gapped[place]);
                  RowFigure found = isBound() ? bound(cells) : summed(cells);
                  values[gapped[place]] = found.value;
                  return found.variance;
                });
    double quantile = RunStatistics.studentQuantile(DRAWS - 1);
    for (int place = 0; place < gapped.length; place++) {
      double share = shares[gapped[place]];
      squaredMargin += quantile * quantile * share * share * variances[place];
    }
    return new LogWeights(
        values,
        squaredMargin > 0 ? OptionalDouble.of(Math.sqrt(squaredMargin)) : OptionalDouble.empty());
  }

  private record RowFigure(double value, double variance) {}

  private RowFigure summed(float[] cells) {
    Posterior posterior = GapSum.of(bottom, cells, GapSum.keyOf(cells, seed));
    return new RowFigure(posterior.logWeight(), posterior.variance());
  }

  /**
   * For any q over the gaps, the known cells' log-weight is at least the mean under q of the whole
   * row's, less log q.
   */
  private RowFigure bound(float[] cells) {
    Conditional rest = Conditional.of(bottom, cells);
    VisibleLayer layer = VisibleLayer.of(rest.parameters().visible());
    float[] bias = rest.meanField().visibleBias();
    States drawn = layer.newStates(DRAWS);
    layer.draw(
        new float[DRAWS][bias.length], new Field(1, bias), GapSum.keyOf(cells, seed), 0, drawn);
    DataSet rows =
        DataSet.of(
            IntStream.range(0, DRAWS)
                .mapToObj(draw -> Gaps.completed(cells, ChainStates.row(drawn, draw)))
                .toArray(float[][]::new));
    double[] bounds =
        complete.logWeights(rows, new Sweep(new ThreadTeam(1), Monitor.SILENT)).values();
    Independent q = new Independent(layer.units(), bias);
    Arrays.setAll(bounds, draw -> bounds[draw] - q.logProbability(drawn, draw));
    return new RowFigure(StatUtils.mean(bounds), StatUtils.variance(bounds) / DRAWS);
  }

  /** The rows with a draw in each gap. Under a stack, the lowest weights alone make it. */
  public static DataSet drawn(Parameters bottom, DataSet rows, long key, Sweep sweep) {
    int[] gapped = Gaps.rowsOf(rows);
    if (gapped.length == 0) {
      return rows;
    }
    float[][] draws = new float[rows.rows()][];
    sweep.run(
        "drawing gaps",
        gapped.length,
        GapSum.cycles(bottom),
        () ->
            place ->
                draws[gapped[place]] =
                    GapSum.of(
                            bottom,
                            Gaps.cells(rows, gapped[place]),
                            Address.with(key, gapped[place]))
                        .draw());
    DataSet filled =
        new ChangedRows(rows, (cells, row) -> Gaps.fill(cells, rows.columns(), draws[row]));
    return CheckedData.of(filled, bottom.visible());
  }

  /** Annealing needs only typical rows, so a sample of those with gaps will do. */
  @Override
  public Annealing.Path path(Optional<DataSet> rows, Sweep sweep) {
    long key = Address.of(seed, Purpose.GAPS, -2);
    return complete.path(
        rows.map(
            all ->
                Gaps.rowsOf(all).length == 0
                    ? all
                    : drawn(
                        bottom,
                        new Batch(
                                all,
                                RowMeans.sample(all, Math.min(TYPICAL_ROWS, all.rows()), key),
                                -1)
                            .rows(),
                        key,
                        sweep)),
        sweep);
  }

  @Override
  public double[] freeEnergiesOf(Mutants mutants, Sweep sweep) {
    return complete.freeEnergiesOf(mutants, sweep);
  }

  @Override
  public Optional<PseudoLikelihood> pseudoLikelihood() {
    return complete.pseudoLikelihood();
  }

  @Override
  public boolean isEnumerable() {
    return complete.isEnumerable();
  }

  @Override
  public Figure exactLogZ(Sweep sweep) {
    return complete.exactLogZ(sweep);
  }

  @Override
  public boolean isBound() {
    return complete.isBound();
  }
}
