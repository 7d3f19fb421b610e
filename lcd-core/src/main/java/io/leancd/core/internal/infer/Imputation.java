package io.leancd.core.internal.infer;

import com.google.common.math.LongMath;
import io.leancd.api.BadInputException;
import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.core.internal.CheckedData;
import io.leancd.core.internal.engine.Purpose;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Fills NaN cells by Gibbs sampling with the known cells held. An expected value is the average of
 * the cell's means given each step's hidden states, which varies less than that of its draws.
 */
public final class Imputation {
  private final InferenceJob job;
  private final DataSet data;
  private final boolean draw;
  private final int steps;
  private final int chainsForRow;

  /** The rows that have a gap, in order. Only they get chains. */
  private final int[] incomplete;

  public Imputation(InferenceJob job, DataSet data) {
    CheckedData.requireFit(data, job.visible(), true);
    this.job = job;
    this.data = data;
    this.draw = job.settings().get(InferenceSettings.DRAW);
    this.steps = job.settings().get(InferenceSettings.IMPUTE_STEPS);
    this.chainsForRow = draw ? 1 : job.settings().get(InferenceSettings.IMPUTE_CHAINS);
    this.incomplete = IntStream.range(0, data.rows()).filter(row -> hasGap(cells(row))).toArray();
    if ((long) incomplete.length * chainsForRow > Integer.MAX_VALUE) {
      throw new BadInputException(
          "%d rows with %d chains each are too many; lower 'impute.chains' or split the data."
              .formatted(incomplete.length, chainsForRow));
    }
  }

  /** Gives every row in order, with its known cells as they were. */
  public void run(Consumer<float[]> out) {
    int rowsAtOnce = Math.max(1, Math.min(incomplete.length, job.rowsAtOnce() / chainsForRow));
    long total =
        LongMath.saturatedMultiply(
            (long) incomplete.length * chainsForRow, steps * (draw ? 1L : 2L));
    Wave wave =
        new Wave(
            job,
            Purpose.IMPUTATION,
            rowsAtOnce * chainsForRow,
            1,
            done -> job.sweep().progress("imputing", done, total));
    Start start =
        new Start(
            data, chain -> incomplete[chain / chainsForRow], Optional.of(Bits.all(data.columns())));
    int next = 0;
    for (int first = 0, size; first < incomplete.length; first += size) {
      size = Math.min(rowsAtOnce, incomplete.length - first);
      wave.begin(first * chainsForRow, size * chainsForRow, Optional.of(start));
      wave.advance(steps - 1);
      float[][] fillings = draw ? wave.draws() : averages(wave.summedMeans(steps));
      for (int index = 0; index < size; index++) {
        for (; next < incomplete[first + index]; next++) {
          out.accept(cells(next));
        }
        out.accept(filled(cells(next++), fillings[index]));
      }
    }
    for (; next < data.rows(); next++) {
      out.accept(cells(next));
    }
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
    float[] cells = new float[data.columns()];
    data.copyValues(row, cells);
    return cells;
  }

  private static boolean hasGap(float[] cells) {
    for (float cell : cells) {
      if (Float.isNaN(cell)) {
        return true;
      }
    }
    return false;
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
