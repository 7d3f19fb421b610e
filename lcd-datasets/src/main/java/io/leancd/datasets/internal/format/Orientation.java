package io.leancd.datasets.internal.format;

import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Words;
import java.util.Collections;
import java.util.List;

/** Which axis counts the samples, in formats where both ways round are common. */
final class Orientation {
  private Orientation() {}

  /** Says what it took, unless the settings chose. Samples usually outnumber their features. */
  static boolean samplesLast(
      String what, List<Integer> shape, boolean unlessSet, Settings settings, Monitor monitor) {
    if (settings.has(DataKeys.SAMPLES) || shape.size() < 2) {
      return ArrayRows.samplesLast(settings, unlessSet);
    }
    String reading =
        "%s is %s, and %s."
            .formatted(
                what,
                Words.shape(shape),
                unlessSet
                    ? "the last axis is taken to count the samples; if the first does, add"
                        + " `data.samples=rows`"
                    : "each row is taken as a sample; if each column is one, add"
                        + " `data.samples=columns`");
    if (shape.get(unlessSet ? shape.size() - 1 : 0) < Collections.max(shape)) {
      monitor.warning("orientation", reading);
    } else {
      monitor.note(reading);
    }
    return unlessSet;
  }
}
