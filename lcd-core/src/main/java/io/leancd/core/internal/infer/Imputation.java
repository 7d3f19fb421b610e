package io.leancd.core.internal.infer;

import com.google.common.math.LongMath;
import io.leancd.api.BadInputException;
import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.core.internal.gibbs.Start;
import io.leancd.core.internal.likelihood.GapSum;
import io.leancd.core.internal.likelihood.Posterior;
import io.leancd.core.internal.plan.Objective;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.rows.JoinedRows;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Fills NaN cells: by a {@link GapSum} if that is exact or a label is among them, and else by Gibbs
 * sampling with the known cells held. An expected value is the average of the cell's means given
 * each step's hidden states, which varies less than that of its draws.
 */
public final class Imputation {
  private final InferenceJob job;
  private final DataSet data;
  private final boolean draw;
  private final int steps;
  private final int chainsForRow;

  /** The rows that get chains, in order. */
  private final int[] incomplete;

  private final int rowsAtOnce;
  private final Wave wave;
  private final Optional<Neighbourhoods> neighbourhoods;
  private float[][] fillings = {};

  public Imputation(InferenceJob job, DataSet given) {
    this.job = job;
    this.data = job.fitting(given);
    this.draw = job.options().filling().draw();
    this.steps = job.options().filling().steps();
    this.chainsForRow = draw ? 1 : job.options().filling().chains();
    this.incomplete =
        Arrays.stream(Gaps.rowsOf(data)).filter(row -> !isSummed(cells(row))).toArray();
    int inputs = job.visible().size() - job.visible().classes();
    if (Objective.onlyPredicts(job.model())
        && IntStream.range(0, data.rows()).anyMatch(row -> Gaps.amongFirst(cells(row), inputs))) {
      job.warnIfItOnlyPredicts();
    }
    if ((long) incomplete.length * chainsForRow > Integer.MAX_VALUE) {
      throw new BadInputException(
          "%d rows with %d chains each are too many; lower 'impute.chains' or split the data."
              .formatted(incomplete.length, chainsForRow));
    }
    rowsAtOnce = Math.max(1, Math.min(incomplete.length, job.rowsAtOnce() / chainsForRow));
    Optional<SamplingPlan> plan =
        incomplete.length == 0 ? Optional.empty() : job.plans().byLadder(job);
    plan.flatMap(SamplingPlan::warning).ifPresent(warning -> warning.tell(job.monitor()));
    neighbourhoods =
        plan.flatMap(SamplingPlan::starts).map(starts -> new Neighbourhoods(job, starts));
    long total =
        LongMath.saturatedMultiply(
            (long) incomplete.length * chainsForRow, steps * (draw ? 1L : 2L));
    wave =
        new Wave(
            job,
            Address.of(job.options().seed(), Purpose.IMPUTATION, 0),
            rowsAtOnce * chainsForRow,
            1,
            done -> job.sweep().progress("imputing", done, total));
  }

  /** Every row in order, with its known cells as they were. */
  public Stream<float[]> stream() {
    return job.stream(0, data.rows(), this::next);
  }

  private float[] next(int row) {
    int index = Arrays.binarySearch(incomplete, row);
    if (index < 0) {
      return summed(row);
    }
    if (index % rowsAtOnce == 0) {
      int size = Math.min(rowsAtOnce, incomplete.length - index);
      Start start =
          new Start(
              data,
              chain -> incomplete[chain / chainsForRow],
              Optional.of(Bits.all(data.columns())),
              neighbourhoods.map(near -> guesses(near, index, size)));
      wave.begin(index * chainsForRow, size * chainsForRow, Optional.of(start));
      wave.advance(steps - 1);
      fillings = draw ? wave.draws() : averages(wave.summedMeans(steps));
    }
    return filled(cells(row), fillings[index % rowsAtOnce]);
  }

  private boolean isSummed(float[] cells) {
    boolean lacksLabel = job.visible().classes() > 0 && Gaps.label(cells, job.visible()) < 0;
    return !job.options().filling().byChains()
        && (lacksLabel || GapSum.isExact(job.prepared().bottom(), cells));
  }

  private float[] summed(int row) {
    float[] cells = cells(row);
    if (!Gaps.in(cells)) {
      return cells;
    }
    job.sweep().progress("imputing", row + 1, data.rows());
    Posterior gaps =
        GapSum.of(
            job.prepared().bottom(),
            cells,
            Address.with(Address.of(job.options().seed(), Purpose.IMPUTATION, 2), row));
    Gaps.fill(cells, cells.length, draw ? gaps.draw() : gaps.visibleMeans());
    return cells;
  }

  private IntFunction<float[]> guesses(Neighbourhoods near, int first, int count) {
    DataSet rows =
        new JoinedRows(
            IntStream.range(first, first + count)
                .mapToObj(index -> near.guesses(cells(incomplete[index]), index, chainsForRow))
                .toList());
    return chain -> {
      float[] guess = new float[rows.columns()];
      rows.copyValues(chain - first * chainsForRow, guess);
      return guess;
    };
  }

  /** Each row's average over its chains and their steps. */
  private float[][] averages(double[][] sums) {
    float[][] averages = new float[sums.length / chainsForRow][data.columns()];
    for (int row = 0; row < averages.length; row++) {
      for (int unit = 0; unit < averages[row].length; unit++) {
        double sum = 0;
        for (int chain = 0; chain < chainsForRow; chain++) {
          sum += sums[row * chainsForRow + chain][unit];
        }
        averages[row][unit] = (float) (sum / chainsForRow / steps);
      }
    }
    return averages;
  }

  private float[] cells(int row) {
    return Gaps.cells(data, row);
  }

  private static float[] filled(float[] cells, float[] filling) {
    for (int unit = 0; unit < cells.length; unit++) {
      if (Float.isNaN(cells[unit])) {
        cells[unit] = filling[unit];
      }
    }
    return cells;
  }
}
