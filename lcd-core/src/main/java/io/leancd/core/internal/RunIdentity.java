package io.leancd.core.internal;

import com.google.common.collect.Sets;
import io.leancd.api.BadInputException;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.Plugins;
import io.leancd.core.internal.io.Checkpoint;
import io.leancd.core.internal.train.LayerSettings;
import io.leancd.core.internal.train.Plan;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What decides a run's bits: the data, and the settings that are not neutral. */
final class RunIdentity {
  private static final String DATA = "the training data";
  private static final String VALIDATION = "the validation data";

  private RunIdentity() {}

  /** Each value as text, so that it compares equal after a trip through a file. */
  static Map<String, Object> of(
      Settings resolved, Plugins plugins, CheckedData data, Optional<CheckedData> validation) {
    Set<String> neutral =
        RunSettings.known(plugins).stream()
            .filter(setting -> !setting.affectsModel())
            .map(Setting::key)
            .collect(Collectors.toCollection(HashSet::new));
    // A checkpoint has each stage's plan beside its position.
    neutral.add(Plan.EPOCHS.key());
    Map<String, Object> identity = new TreeMap<>();
    resolved
        .filter(key -> !neutral.contains(withoutStage(key)))
        .asMap()
        .forEach((key, value) -> identity.put(key, exactText(value)));
    identity.put(DATA, data.sha256());
    validation.ifPresent(checked -> identity.put(VALIDATION, checked.sha256()));
    return identity;
  }

  /** JDKs differ in the digits that they print for some doubles. */
  private static String exactText(Object value) {
    return value instanceof Double real
        ? new BigDecimal(real).round(new MathContext(15)).stripTrailingZeros().toPlainString()
        : value.toString();
  }

  /** Refuses to go on from a checkpoint of another run, naming each difference. */
  static void requireSame(Checkpoint checkpoint, Map<String, Object> now) {
    Map<String, Object> before = checkpoint.identity();
    List<String> differences = new ArrayList<>();
    for (String key : new TreeSet<>(Sets.union(before.keySet(), now.keySet()))) {
      if (!Objects.equals(before.get(key), now.get(key)) && !mayChange(key, checkpoint)) {
        differences.add(
            key.equals(DATA) || key.equals(VALIDATION)
                ? key + " have changed"
                : "'%s' was %s and is now %s"
                    .formatted(
                        key,
                        before.getOrDefault(key, "not set"),
                        now.getOrDefault(key, "not set")));
      }
    }
    if (!differences.isEmpty()) {
      List<String> stages = checkpoint.stages();
      String moreEpochs =
          stages.size() > 1
              ? " To train longer, set %s.epochs.".formatted(stages.get(stages.size() - 1))
              : "";
      throw new BadInputException(
          "Cannot resume: %s. Undo that, or start a new run in another folder.%s"
              .formatted(String.join("; ", differences), moreEpochs));
    }
  }

  private static String withoutStage(String key) {
    return LayerSettings.stageOf(key).map(stage -> key.substring(stage.length() + 1)).orElse(key);
  }

  /**
   * A stage's own settings are free until it begins, and it can get more epochs until a later one
   * has been built on it.
   */
  private static boolean mayChange(String key, Checkpoint checkpoint) {
    List<String> begun = checkpoint.stages();
    boolean epochs = withoutStage(key).equals(TrainingSettings.EPOCHS.key());
    return LayerSettings.stageOf(key)
        .map(begun::indexOf)
        .map(place -> place < 0 || (epochs && place == begun.size() - 1))
        .orElse(epochs && begun.size() <= 1);
  }
}
