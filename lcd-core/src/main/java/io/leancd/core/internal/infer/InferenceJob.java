package io.leancd.core.internal.infer;

import com.google.common.collect.Iterators;
import com.google.common.collect.Streams;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.MachineFactory;
import io.leancd.core.internal.likelihood.ClassProbabilities;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.likelihood.Mutants;
import io.leancd.core.internal.model.PreparedModel;
import io.leancd.core.internal.plan.Objective;
import io.leancd.core.internal.rows.CheckedData;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.threads.Sweep;
import io.leancd.core.internal.threads.ThreadTeam;
import io.leancd.core.internal.units.VisibleLayer;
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

  /** The rows, checked, with a gap for a target that they leave out. */
  DataSet fitting(DataSet rows) {
    DataSet whole = Gaps.widened(rows, visible());
    CheckedData.requireFit(whole, VisibleLayer.of(visible()), team);
    return whole;
  }

  boolean isStack() {
    return model.layers().size() > 1;
  }

  /** Warns if the model was not made to give rows their probabilities. */
  public void warnIfItOnlyPredicts() {
    if (Objective.onlyPredicts(model)) {
      monitor.warning(
          "trained-to-predict",
          "The model was trained mainly to predict its target, so what it says of other cells may"
              + " be poor; for those, train with `generative-weight=1` and `objective=hybrid`.");
    }
  }

  public ClassProbabilities predict(DataSet rows) {
    if (visible().classes() == 0 || isStack()) {
      throw new BadInputException(
          "The model has no target; train one with `data.target`, or impute the column that you"
              + " want.");
    }
    return ClassProbabilities.of(prepared.bottom(), fitting(rows), options.seed(), sweep());
  }

  /** Exact under an RBM, variational under a stack. */
  public double[] freeEnergies(DataSet rows) {
    return density().freeEnergies(fitting(rows), sweep());
  }

  /** The same for one row, of which no copy is made. */
  public double freeEnergy(float[] row) {
    if (row.length != visible().size()) {
      return freeEnergies(new OneRow(row, false))[0];
    }
    boolean bits = VisibleLayer.of(visible()).check(row, 0);
    boolean gaps = Gaps.in(row);
    return (gaps ? density() : prepared.ofCompleteRows(machines, options.seed()))
        .freeEnergies(new OneRow(row, bits && !gaps), sweep())[0];
  }

  public double[] freeEnergiesOfMutants(float[] reference) {
    return density().freeEnergiesOf(new Mutants(reference, VisibleLayer.of(visible())), sweep());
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
