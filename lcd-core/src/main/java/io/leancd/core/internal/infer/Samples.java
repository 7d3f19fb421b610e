package io.leancd.core.internal.infer;

import com.google.common.math.LongMath;
import io.leancd.api.BadInputException;
import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.core.internal.CheckedData;
import io.leancd.core.internal.engine.Purpose;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Draws rows from a model. Sample {@code i} comes from chain {@code i % chains}. */
public final class Samples {
  private Samples() {}

  /** Chain {@code c} begins at row {@code c % rows} of {@code from}, or else at noise. */
  public static void draw(
      InferenceJob job, int count, Optional<DataSet> from, Consumer<float[]> out) {
    if (count < 1) {
      throw new BadInputException("Ask for at least 1 sample, not " + count + ".");
    }
    Settings settings = job.settings();
    Optional<Start> start = start(job, from);
    int steps = settings.get(InferenceSettings.STEPS);
    int thin = settings.get(InferenceSettings.THIN);
    boolean means = settings.get(InferenceSettings.MEANS);
    int chains = Math.min(count, settings.find(InferenceSettings.CHAINS).orElse(count));
    int rounds = (count - 1) / chains + 1;
    // Chains that take turns must all stay alive; the others can come and go in waves.
    int capacity = rounds > 1 ? chains : Math.min(chains, job.rowsAtOnce());
    long total = LongMath.saturatedMultiply(chains, steps + (rounds - 1L) * thin);
    Wave wave =
        new Wave(
            job,
            Purpose.SAMPLING,
            capacity,
            settings.get(InferenceSettings.TEMPERATURE).floatValue(),
            done -> job.sweep().progress("sampling", done, total));
    for (int first = 0, size; first < chains; first += size) {
      size = Math.min(capacity, chains - first);
      wave.begin(first, size, start);
      for (int round = 0; round < rounds; round++) {
        wave.advance(round == 0 ? steps - 1 : thin);
        float[][] rows = means ? wave.means() : wave.draws();
        for (int chain = 0; chain < Math.min(size, count - round * chains); chain++) {
          out.accept(Arrays.copyOf(rows[chain], job.visible().size()));
        }
      }
    }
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
