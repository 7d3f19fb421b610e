package io.leancd.core.internal.stages;

import io.leancd.api.Settings;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keys of the form {@code layers.N.KEY} override {@code KEY} for a stack's layer N, from 0. */
public final class StageKeys {
  /** The prefix of the keys, and the name, of the stage that trains all layers together. */
  public static final String JOINT = "joint";

  private static final Pattern STAGE_KEY = Pattern.compile("(layers\\.\\d+|joint)\\..+");

  private StageKeys() {}

  /** Such as "layers.0": the prefix of a layer's keys, and the name of its stage of training. */
  public static String prefix(int layer) {
    return "layers." + layer;
  }

  /** The settings in force for one stage. */
  public static Settings of(Settings settings, String stage) {
    return shared(settings).overriddenBy(settings.under(stage));
  }

  /** The stage that a key is for, unless all share it. */
  public static Optional<String> stageOf(String key) {
    return Optional.of(STAGE_KEY.matcher(key))
        .filter(Matcher::matches)
        .map(match -> match.group(1));
  }

  /** The settings without any stage's own. */
  public static Settings shared(Settings settings) {
    return settings.filter(key -> !key.startsWith("layers.") && stageOf(key).isEmpty());
  }

  /** A key without the prefix of any stage. */
  public static String withoutStage(String key) {
    return stageOf(key).map(stage -> key.substring(stage.length() + 1)).orElse(key);
  }
}
