package io.leancd.datasets.internal.format;

import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Hints;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a LIBSVM file shows of whether its indices begin at 0 or at 1.
 *
 * @param lowest 0 if that index occurs, else 1
 * @param stated what its comment says, as scikit-learn writes one
 */
record FirstIndex(int lowest, int highest, Optional<Integer> stated) {
  private static final Pattern COMMENT = Pattern.compile("(?i)#.*indices are (zero|one)-based");

  static Optional<Integer> statedBy(String line) {
    return Optional.of(COMMENT.matcher(line))
        .filter(Matcher::lookingAt)
        .map(found -> found.group(1).equalsIgnoreCase("zero") ? 0 : 1);
  }

  /** Warns where a wrong guess would shift the columns under a model without an error. */
  int choose(Path file, Settings settings, Monitor monitor) {
    if (settings.has(DataKeys.FIRST_INDEX)) {
      return settings.get(DataKeys.FIRST_INDEX);
    }
    int width = settings.find(DataKeys.WIDTH).orElse(Integer.MAX_VALUE);
    Predicate<Integer> fits = first -> first <= lowest && highest - first < width;
    Optional<Integer> trained = settings.find(Hints.FIRST_INDEX);
    int first =
        stated
            .filter(fits)
            .or(() -> trained)
            .or(() -> stated.filter(index -> index <= lowest))
            .orElse(lowest);
    boolean onlyOneFits = !fits.test(1 - first);
    boolean disputed =
        Stream.of(stated, trained).flatMap(Optional::stream).anyMatch(other -> other != first);
    boolean guessed = stated.isEmpty() && trained.isEmpty() && !onlyOneFits;
    String reading = "%s: indices are taken to begin at %d".formatted(file, first);
    String remedy = "; if they begin at %d, add `data.first-index=%1$d`.".formatted(1 - first);
    if (disputed) {
      monitor.warning(
          "first-index",
          reading
              + ", though "
              + (stated.filter(other -> other != first).isPresent()
                  ? "its comment says"
                  : "the model's training file was read")
              + " otherwise; settle it with `data.first-index`.");
    } else if (guessed && settings.has(DataKeys.WIDTH)) {
      monitor.warning("first-index", reading + ", which the file does not show" + remedy);
    } else if (stated.isEmpty() && !onlyOneFits) {
      monitor.note(reading + (guessed ? ", as no 0 occurs" : ", as in training") + remedy);
    }
    return first;
  }
}
