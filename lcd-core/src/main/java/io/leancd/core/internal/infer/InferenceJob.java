package io.leancd.core.internal.infer;

import com.google.common.collect.Iterators;
import com.google.common.collect.Streams;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.MachineFactory;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.likelihood.Mutants;
import io.leancd.core.internal.model.PreparedModel;
import io.leancd.core.internal.rows.CheckedData;
import io.leancd.core.internal.threads.Sweep;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.units.Layer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one call of {@code Inference} works with. Closing it ends its threads. */
public record InferenceJob(
    Model model,
    PreparedModel prepared,
    SamplingPlans plans,
    InferenceOptions options,
    MachineFactory machines,
    Monitor monitor,
    ThreadTeam team)
    implements AutoCloseable {
  /** Rows or chains that a thread is given at once, unless they are wide. */
  private static final int ROWS_FOR_A_THREAD = 128;

  /** The units, over all its rows, for which a thread keeps scratch space. */
  private static final int UNITS_FOR_A_THREAD = 1 << 20;

  Units visible() {
    return model.bottom().visible();
  }

  void requireFit(DataSet rows, boolean gaps) {
    CheckedData.requireFit(rows, Layer.of(visible()), gaps);
  }

  /** Exact under an RBM, variational under a stack. */
  public double[] freeEnergies(DataSet rows) {
    requireFit(rows, false);
    return density().freeEnergies(rows, sweep());
  }

  /** The same for one row, of which no copy is made. */
  public double freeEnergy(float[] row) {
    CheckedData.requireShape(1, row.length, visible());
    boolean binary = Layer.of(visible()).check(row, 0, false);
    return density().freeEnergies(new OneRow(row, binary), sweep())[0];
  }

  public double[] freeEnergiesOfMutants(float[] reference) {
    return density().freeEnergiesOf(new Mutants(reference, Layer.of(visible())), sweep());
  }

  /** A new machine on the lowest weights. */
  Machine bottom() {
    return prepared.machines(machines).get(0);
  }

  public Density density() {
    return prepared.density(machines, options.seed());
  }

  /** How many rows or chains to work on at once: enough for the threads, in bounded memory. */
  int rowsAtOnce() {
    int units = visible().size() + model.layers().stream().mapToInt(Rbm::hiddenSize).sum();
    return team.limit() * Math.max(1, Math.min(ROWS_FOR_A_THREAD, UNITS_FOR_A_THREAD / units));
  }

  /** Asks for each row once, in order. No helper outlives a row, so the stream needs no closing. */
  Stream<float[]> stream(int first, int count, IntFunction<float[]> rows) {
    return Streams.stream(
        Iterators.transform(
            IntStream.range(first, first + count).iterator(),
            row -> {
              try (team) {
                return rows.apply(row);
              }
            }));
  }

  public Sweep sweep() {
    return new Sweep(team, monitor);
  }

  @Override
  public void close() {
    team.close();
  }
}
