package io.leancd.datasets.internal;

import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import java.util.List;

/** What a reader is told beside the user's settings, or records beside what it settled. */
public final class Hints {
  public static final Setting<Boolean> FOR_MODEL =
      Setting.flag("hint.for-model", "A model fixes the columns").orElse(false);
  public static final Setting<List<String>> NAMES =
      Setting.text("hint.names", "The names of the model's columns").list();
  public static final Setting<String> LETTERS =
      Setting.text("hint.letters", "The model's states, if each is one character");
  public static final Setting<Integer> FIRST_INDEX =
      Setting.integer("hint.first-index", "That of the model's own LIBSVM file", 0, 1);

  /** Model files hold this key. */
  public static final Setting<Boolean> PACKED =
      Setting.flag("packed", "A row's cells are characters with nothing between").orElse(false);

  /** Model files hold this key. */
  public static final Setting<Integer> PLOIDY =
      Setting.integer("ploidy", "The most alleles in a call", 1, 64);

  /** Model files hold this key. */
  public static final Setting<List<String>> VARIANT_IDS =
      Setting.text("variant-ids", "Each variant's ID, if any has one").list();

  public static final Setting<String> CALLS =
      Setting.text("hint.calls", "How the model's own VCF was read");

  private Hints() {}

  /**
   * Whether to read as release 0.1 did, faults included: a checkpoint goes on only with the very
   * rows that it began with.
   */
  public static boolean asFirstRelease(Settings settings) {
    return settings.get(DataKeys.RULES).equals("0.1");
  }

  public static boolean isTable(Settings settings) {
    return settings.find(TrainingSettings.VISIBLE).filter("table"::equals).isPresent();
  }

  public static boolean areCategories(Settings settings) {
    return settings
        .find(TrainingSettings.VISIBLE)
        .map(name -> name.equals("categorical") || isTable(settings))
        .orElse(settings.has(DataKeys.ALPHABET));
  }

  /** The letters of the model or of the given alphabet; none if its states are words. */
  public static String letters(Settings settings) {
    return settings
        .find(LETTERS)
        .or(
            () ->
                settings
                    .find(DataKeys.ALPHABET)
                    .map(name -> Alphabets.letters(Alphabets.states(name, true))))
        .orElse("");
  }
}
