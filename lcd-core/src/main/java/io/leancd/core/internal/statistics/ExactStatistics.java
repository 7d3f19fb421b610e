package io.leancd.core.internal.statistics;

import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.gibbs.Weights;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.likelihood.Enumeration;
import io.leancd.core.internal.threads.PerThread;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.units.Field;
import io.leancd.core.internal.units.HiddenMoments;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The model's phase by enumeration of one layer's states s: with o the other layer, {@code ⟨s oᵀ⟩ =
 * Σ P(s) s E[o | s]ᵀ}. Threads sum chunks of states, which are then added in their own order, so
 * the number of threads changes no bit.
 *
 * <p>Each layer is given a last unit that is always on, so one table holds all three means.
 */
public final class ExactStatistics implements Statistics {
  /** Chunks for each thread between two merges: enough to even out the load. */
  private static final int CHUNKS_PER_THREAD = 4;

  private final Parameters parameters;
  private final ThreadTeam team;
  private final boolean overHidden;
  private final int enumerated;
  private final int others;
  private final int threads;
  private final List<ChunkSums> slots;
  private final float[] hiddenMean;
  private final float[][] potentialSlopes;

  /** Those of the slopes in the potential, on the scale of {@link #totals}. */
  private final double[][] slopeTotals;

  /** A row for each enumerated unit and a column for each other one, over {@code exp(logScale)}. */
  private final double[][] totals;

  private double logScale;

  /** Keeps the live parameters. */
  public ExactStatistics(Parameters parameters, ThreadTeam team) {
    Enumeration shape = new Enumeration(parameters);
    this.parameters = parameters;
    this.team = team;
    overHidden = shape.isOverHidden();
    enumerated = shape.units();
    others = overHidden ? parameters.visible().size() : parameters.hiddenSize();
    threads = team.threadsFor(shape.chunks() * shape.cyclesPerChunk());
    slots =
        Stream.generate(ChunkSums::new)
            .limit(Math.min(shape.chunks(), threads * CHUNKS_PER_THREAD))
            .toList();
    hiddenMean = new float[parameters.hiddenBias().length];
    totals = new double[enumerated + 1][others + 1];
    potentialSlopes = new float[parameters.potential().length][hiddenMean.length];
    slopeTotals = new double[potentialSlopes.length][others];
  }

  /** Finds the means under the parameters as they are now. */
  public void compute() {
    Enumeration enumeration = new Enumeration(parameters);
    PerThread<Enumeration.Walker> walkers = new PerThread<>(enumeration::walker);
    Stream.of(totals, slopeTotals).flatMap(Arrays::stream).forEach(row -> Arrays.fill(row, 0));
    logScale = Double.NEGATIVE_INFINITY;
    for (int done = 0; done < enumeration.chunks(); done += slots.size()) {
      int first = done;
      int count = Math.min(slots.size(), enumeration.chunks() - first);
      team.run(
          count, threads, (slot, thread) -> slots.get(slot).sum(walkers.get(thread), first + slot));
      slots.subList(0, count).forEach(this::merge);
    }
    for (int j = 0; j < parameters.hiddenSize(); j++) {
      hiddenMean[j] = mean(parameters.visible().size(), j);
      for (int row = 0; row < slopeTotals.length; row++) {
        potentialSlopes[row][j] = (float) (slopeTotals[row][j] / totals[enumerated][others]);
      }
    }
  }

  private void merge(ChunkSums chunk) {
    double larger = Math.max(logScale, chunk.logUnit);
    double kept = StrictMath.exp(logScale - larger);
    double added = StrictMath.exp(chunk.logUnit - larger);
    logScale = larger;
    for (int unit = 0; unit <= enumerated; unit++) {
      double[] row = totals[unit];
      for (int other = 0; other < others; other++) {
        row[other] = kept * row[other] + added * chunk.products[unit][other];
      }
      row[others] = kept * row[others] + added * chunk.weights[unit];
    }
    for (int row = 0; row < slopeTotals.length; row++) {
      for (int other = 0; other < others; other++) {
        slopeTotals[row][other] = kept * slopeTotals[row][other] + added * chunk.slopes[row][other];
      }
    }
  }

  private float mean(int visible, int hidden) {
    double total = overHidden ? totals[hidden][visible] : totals[visible][hidden];
    return (float) (total / totals[enumerated][others]);
  }

  @Override
  public float[] hiddenMean() {
    return hiddenMean;
  }

  @Override
  public float[][] potentialSlopes() {
    return potentialSlopes;
  }

  @Override
  public void addGroup(
      int group, float factor, float[][] gradient, float[] visibleMean, int thread) {
    int first = group * Weights.GROUP;
    int hidden = parameters.hiddenSize();
    for (int unit = first;
        unit < Math.min(parameters.visible().size(), first + Weights.GROUP);
        unit++) {
      for (int j = 0; j < hidden; j++) {
        gradient[unit - first][j] += factor * mean(unit, j);
      }
      visibleMean[unit - first] = mean(unit, hidden);
    }
  }

  @Override
  public double cycles() {
    return 4.0 * enumerated * others;
  }

  /** For each enumerated unit, sums over the states of one chunk in which it is on. */
  private final class ChunkSums {
    /** A state this many nats below the unit of weight cannot change a chunk's float sums. */
    private static final double NEGLIGIBLE = 25;

    /** A state this many nats above it becomes the new unit, so that no sum overflows. */
    private static final double HEADROOM = 10;

    private final VisibleLayer visible = VisibleLayer.of(parameters.visible());
    private final HiddenMoments hidden = parameters.newMoments();
    private final Field field =
        new Field(1, overHidden ? parameters.visibleBias() : parameters.hiddenBias());
    private final float[] otherMean =
        overHidden ? new float[States.padded(others)] : hidden.means();
    private final float[][] slopes = new float[parameters.potential().length][otherMean.length];
    private final float[] zeros = new float[otherMean.length];
    private final float[][] products = new float[enumerated + 1][otherMean.length];
    private final double[] weights = new double[enumerated + 1];
    private double logUnit;

    void sum(Enumeration.Walker walker, int chunk) {
      // The first state then scales whatever the last chunk left by zero.
      logUnit = Double.NEGATIVE_INFINITY;
      walker.walk(
          chunk,
          (state, inputs, logWeight) -> {
            if (logWeight > logUnit + HEADROOM) {
              rescale(logWeight);
            }
            if (logWeight >= logUnit - NEGLIGIBLE) {
              if (overHidden) {
                visible.mean(inputs, field, 0, otherMean);
              } else {
                hidden.given(inputs, field, 0);
              }
              add(state | 1 << enumerated, (float) StrictMath.exp(logWeight - logUnit));
            }
          });
    }

    private void rescale(double newLogUnit) {
      float factor = (float) StrictMath.exp(logUnit - newLogUnit);
      logUnit = newLogUnit;
      for (int unit = 0; unit <= enumerated; unit++) {
        Kernels.FLOATS.multiplyAdd(factor, products[unit], zeros, products[unit], zeros.length);
        weights[unit] *= factor;
      }
      for (float[] row : slopes) {
        Kernels.FLOATS.multiplyAdd(factor, row, zeros, row, row.length);
      }
    }

    private void add(int state, float weight) {
      for (int ones = state; ones != 0; ones &= ones - 1) {
        int unit = Integer.numberOfTrailingZeros(ones);
        Kernels.FLOATS.multiplyAdd(
            weight, otherMean, products[unit], products[unit], otherMean.length);
        weights[unit] += weight;
      }
      for (int row = 0; row < slopes.length; row++) {
        Kernels.FLOATS.multiplyAdd(
            weight, hidden.slopes()[row], slopes[row], slopes[row], otherMean.length);
      }
    }
  }
}
