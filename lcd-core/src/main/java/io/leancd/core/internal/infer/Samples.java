package io.leancd.core.internal.infer;

import com.google.common.math.LongMath;
import io.leancd.api.BadInputException;
import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.core.internal.CheckedData;
import io.leancd.core.internal.engine.Purpose;
import io.leancd.core.internal.train.PcdTrainer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Draws rows from a model. Sample {@code i} comes from chain {@code i % chains}. */
public final class Samples {
  private final InferenceJob job;
  private final Optional<Start> start;
  private final int count;
  private final int steps;
  private final int thin;
  private final boolean means;
  private final int chains;
  private final int capacity;
  private final Wave wave;
  private float[][] latest = {};

  /** Chain {@code c} begins at row {@code c % rows} of {@code from}, or else at noise. */
  public Samples(InferenceJob job, int count, Optional<DataSet> from) {
    if (count < 1) {
      throw new BadInputException("Ask for at least 1 sample, not " + count + ".");
    }
    Settings settings = job.settings();
    this.job = job;
    this.count = count;
    start = start(job, from);
    steps = steps(job.model(), settings);
    thin = settings.get(InferenceSettings.THIN);
    means = settings.get(InferenceSettings.MEANS);
    chains = Math.min(count, settings.find(InferenceSettings.CHAINS).orElse(count));
    if (chains < count && PcdTrainer.restartedSteps(job.model()).isPresent()) {
      job.monitor()
          .warning(
              "This model fits only chains of its training's length, but chains that give samples"
                  + " in turn run on; leave 'sample.chains' out.");
    }
    // Chains that take turns must all stay alive; the others can come and go in waves.
    capacity = chains < count ? chains : Math.min(chains, job.rowsAtOnce());
    long laterRounds = (count - 1L) / chains;
    long total = LongMath.saturatedMultiply(chains, steps + laterRounds * thin);
    wave =
        new Wave(
            job,
            Purpose.SAMPLING,
            capacity,
            settings.get(InferenceSettings.TEMPERATURE).floatValue(),
            done -> job.sweep().progress("sampling", done, total));
  }

  /** A model that was trained on restarted chains fits only chains as long as those. */
  private static int steps(Model model, Settings settings) {
    return PcdTrainer.restartedSteps(model)
        .filter(own -> !settings.has(InferenceSettings.STEPS))
        .orElse(settings.get(InferenceSettings.STEPS));
  }

  public Stream<float[]> stream() {
    return job.stream(count, this::next);
  }

  private float[] next(int sample) {
    if (sample % capacity == 0) {
      if (sample < chains) {
        wave.begin(sample, Math.min(capacity, chains - sample), start);
        wave.advance(steps - 1);
      } else {
        wave.advance(thin);
      }
      latest = means ? wave.means() : wave.draws();
    }
    return Arrays.copyOf(latest[sample % capacity], job.visible().size());
  }

  private static Optional<Start> start(InferenceJob job, Optional<DataSet> from) {
    Optional<long[]> held =
        job.settings()
            .find(InferenceSettings.HOLD)
            .filter(columns -> !columns.isEmpty())
            .map(columns -> unitsOf(columns, job.visible()));
    if (from.isEmpty()) {
      if (held.isPresent()) {
        throw new BadInputException(
            "Setting 'sample.hold' needs values to hold; give rows to start from.");
      }
      return Optional.empty();
    }
    DataSet rows = from.get();
    CheckedData.requireFit(rows, job.visible(), true);
    return Optional.of(new Start(rows, chain -> chain % rows.rows(), held));
  }

  private static long[] unitsOf(List<Integer> columns, Units units) {
    List<Integer> widths =
        units.categories().isEmpty() ? Collections.nCopies(units.size(), 1) : units.categories();
    int last = Collections.max(columns);
    if (last > widths.size()) {
      throw new BadInputException(
          "Setting 'sample.hold' names column %d, but the model has %d columns."
              .formatted(last, widths.size()));
    }
    Set<Integer> chosen = new HashSet<>(columns);
    long[] bits = new long[Bits.words(units.size())];
    for (int column = 0, unit = 0; column < last; column++) {
      for (int end = unit + widths.get(column); unit < end; unit++) {
        if (chosen.contains(column + 1)) {
          Bits.set(bits, unit);
        }
      }
    }
    return bits;
  }
}
