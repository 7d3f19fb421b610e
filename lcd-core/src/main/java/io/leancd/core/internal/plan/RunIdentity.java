package io.leancd.core.internal.plan;

import com.google.common.collect.Sets;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.Plugins;
import io.leancd.core.internal.io.Checkpoint;
import io.leancd.core.internal.io.ModelFormat;
import io.leancd.core.internal.rows.CheckedData;
import io.leancd.core.internal.stages.StageKeys;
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

/**
 * What decides a run's bits: the data, any model to start from, and the settings that are not
 * neutral.
 */
public final class RunIdentity {
  private static final String DATA = "the training data";
  private static final String VALIDATION = "the validation data";

  private static final String START = "the weights to start from";

  /** Keys that release 0.1 lacked, with the values at which it trained. */
  private static final Map<String, Object> AS_IN_FIRST_RELEASE =
      Map.of("whitening", 0, "hidden-type", "binary", "symmetric", false);

  private RunIdentity() {}

  /** Each value as text, so that it compares equal after a trip through a file. */
  public static Map<String, Object> of(
      Settings resolved,
      Plugins plugins,
      String dataHash,
      Optional<DataSet> validation,
      Optional<Model> start) {
    Set<String> neutral =
        RunSettings.known(plugins).stream()
            .filter(setting -> !setting.affectsModel())
            .map(Setting::key)
            .collect(Collectors.toCollection(HashSet::new));
    // A checkpoint has each stage's plan beside its position.
    neutral.add(Pace.EPOCHS.key());
    Map<String, Object> identity = new TreeMap<>();
    resolved
        .filter(key -> !neutral.contains(StageKeys.withoutStage(key)))
        .filter(key -> !Objects.equals(resolved.asMap().get(key), AS_IN_FIRST_RELEASE.get(key)))
        .asMap()
        .forEach((key, value) -> identity.put(key, exactText(value)));
    identity.put(DATA, dataHash);
    validation.ifPresent(rows -> identity.put(VALIDATION, CheckedData.sha256(rows)));
    start.ifPresent(model -> identity.put(START, ModelFormat.parametersHash(model)));
    return identity;
  }

  /** JDKs differ in the digits that they print for some doubles. */
  private static String exactText(Object value) {
    return value instanceof Double real
        ? new BigDecimal(real).round(new MathContext(15)).stripTrailingZeros().toPlainString()
        : value.toString();
  }

  /** Refuses to go on from a checkpoint of another run, naming each difference. */
  public static void requireSame(Checkpoint checkpoint, Map<String, Object> now) {
    Map<String, Object> before = checkpoint.identity();
    List<String> differences = new ArrayList<>();
    for (String key : new TreeSet<>(Sets.union(before.keySet(), now.keySet()))) {
      if (!Objects.equals(before.get(key), now.get(key)) && !mayChange(key, checkpoint)) {
        differences.add(
            Set.of(DATA, VALIDATION, START).contains(key)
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

  /**
   * A stage's own settings are free until it begins, and it can get more epochs until a later one
   * has been built on it.
   */
  private static boolean mayChange(String key, Checkpoint checkpoint) {
    List<String> begun = checkpoint.stages();
    boolean epochs = StageKeys.withoutStage(key).equals(TrainingSettings.EPOCHS.key());
    return StageKeys.stageOf(key)
        .map(begun::indexOf)
        .map(place -> place < 0 || (epochs && place == begun.size() - 1))
        .orElse(epochs && begun.size() <= 1);
  }
}
