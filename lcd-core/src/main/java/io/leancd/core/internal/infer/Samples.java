package io.leancd.core.internal.infer;

import com.google.common.math.LongMath;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.core.internal.gibbs.Start;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.JoinedRows;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Draws a range of a model's endless row of samples. Sample {@code i} comes from chain {@code i %
 * chains}.
 */
public final class Samples {
  private final InferenceJob job;
  private final InferenceOptions.Drawing options;
  private final Optional<Start> start;
  private final int first;
  private final int end;

  /** Chains that give samples in turn must all stay alive; the others come and go in waves. */
  private final boolean inTurn;

  private final int capacity;
  private final Wave wave;
  private final SamplingPlan plan;

  /** The groups of equilibrium states that were last made. */
  private final Map<Integer, DataSet> groups = new HashMap<>();

  private float[][] latest = {};

  /**
   * Chain {@code c} begins at row {@code c % rows} of {@code from}, or else where the plan says:
   * the given one, or that of the settings.
   */
  public Samples(
      InferenceJob job,
      Optional<SamplingPlan> given,
      int first,
      int count,
      Optional<DataSet> from) {
    requireRange(first, count);
    this.job = job;
    this.first = first;
    end = first + count;
    options = job.options().drawing();
    start = start(job, from);
    plan = given.orElseGet(this::planned);
    inTurn = options.chains().orElse(end) < end;
    if (inTurn && job.model().fittedSteps().isPresent()) {
      job.monitor()
          .warning(
              "chains-run-on",
              "This model fits only chains of its training's length, but chains that give samples"
                  + " in turn run on; leave 'sample.chains' out.");
    }
    capacity = inTurn ? options.chains().orElseThrow() : Math.min(count, job.rowsAtOnce());
    long total = LongMath.saturatedMultiply(inTurn ? capacity : count, stepsUpTo(end - 1));
    wave =
        new Wave(
            job,
            Address.of(job.options().seed(), Purpose.SAMPLING, 0),
            capacity,
            options.temperature(),
            done -> job.sweep().progress("sampling", done, total));
  }

  public static void requireRange(int first, int count) {
    if (count < 1) {
      throw new BadInputException("Ask for at least 1 sample, not " + count + ".");
    }
    if (first < 0 || first > Integer.MAX_VALUE - count) {
      throw new BadInputException(
          "Samples are numbered from 0 to %d, so %d cannot begin at %d."
              .formatted(Integer.MAX_VALUE - 1, count, first));
    }
  }

  private SamplingPlan planned() {
    if (start.isEmpty()) {
      SamplingPlan found = job.plans().of(job);
      job.monitor().note("The samples are %s.".formatted(found.description()));
      found.warning().ifPresent(warning -> warning.tell(job.monitor()));
      return found;
    }
    if (options.method() == InferenceOptions.Method.EXACT
        || options.method() == InferenceOptions.Method.TEMPERING) {
      throw new BadInputException(
          "Chains that begin at given rows take plain Gibbs steps; leave out `sample.method`.");
    }
    return SamplingPlan.gibbs(options.steps());
  }

  private Start inEquilibrium(SamplingPlan.Starts starts, int from, int count) {
    int size = SamplingPlan.GROUP;
    int lowest = from / size;
    int highest = (from + count - 1) / size;
    groups.keySet().removeIf(group -> group < lowest);
    int missing = lowest + groups.size();
    if (missing <= highest) {
      DataSet made = starts.of(job, missing, highest + 1 - missing);
      for (int row = 0; row < made.rows(); row += size) {
        groups.put(missing + row / size, made.select(IntStream.range(row, row + size).toArray()));
      }
    }
    return new Start(
        new JoinedRows(IntStream.rangeClosed(lowest, highest).mapToObj(groups::get).toList()),
        chain -> chain - lowest * size,
        Optional.empty());
  }

  public Stream<float[]> stream() {
    return job.stream(first, end - first, this::next);
  }

  private long stepsUpTo(int sample) {
    return plan.steps() + (inTurn ? (long) (sample / capacity) * options.thin() : 0);
  }

  private float[] next(int sample) {
    int place = (inTurn ? sample : sample - first) % capacity;
    if (sample == first || place == 0) {
      if (inTurn && sample > first) {
        wave.advance(options.thin());
      } else {
        int from = inTurn ? 0 : sample;
        int count = inTurn ? capacity : Math.min(capacity, end - sample);
        wave.begin(
            from,
            count,
            start.or(() -> plan.starts().map(starts -> inEquilibrium(starts, from, count))));
        wave.advance(stepsUpTo(sample) - 1);
      }
      latest = options.means() ? wave.means() : wave.draws();
    }
    return Arrays.copyOf(latest[place], job.visible().size());
  }

  private static Optional<Start> start(InferenceJob job, Optional<DataSet> from) {
    Optional<long[]> held = job.options().heldOf(job.visible());
    if (from.isEmpty() && held.isPresent()) {
      throw new BadInputException(
          "Setting 'sample.hold' needs values to hold; give rows to start from.");
    }
    return from.map(job::fitting).map(rows -> new Start(rows, chain -> chain % rows.rows(), held));
  }
}
