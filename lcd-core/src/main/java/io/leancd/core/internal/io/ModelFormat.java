package io.leancd.core.internal.io;

import com.fasterxml.jackson.core.type.TypeReference;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.leancd.api.BadInputException;
import io.leancd.api.HiddenType;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.core.internal.units.UnitTypes;
import io.leancd.core.internal.units.VisibleLayer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A model as the tensors and metadata of a safetensors file. */
public final class ModelFormat {
  /** In a trained model's metadata: the settings of its run. */
  public static final String SETTINGS = "settings";

  /**
   * Only a model with its own sigmas, a target or continuous hidden units has version 2: an older
   * release would misread those.
   */
  private static final int FORMAT_VERSION = 2;

  private static final String SIGMA = "sigma";
  private static final String VERSION = "format_version";
  private static final String STATES = "equilibrium";

  /**
   * The hash of the parameters whose states those are: a user may save other weights beside them.
   */
  private static final String STATES_OF = "equilibrium_of";

  private static final Setting<String> KIND = Setting.choice("kind", "", "rbm", "dbn", "dbm");

  /** Keys that describe the tensors, and so belong to the file and not to a model's metadata. */
  private static final Set<String> STRUCTURE =
      Sets.union(Set.of(VERSION, KIND.key(), STATES_OF), UnitTypes.KEYS);

  private ModelFormat() {}

  /**
   * Over each layer's weights, visible bias, hidden bias and any sigmas of its own or potential, as
   * little-endian float32.
   */
  public static String parametersHash(Model model) {
    Hasher hasher = Hashing.sha256().newHasher();
    model
        .layers()
        .forEach(
            layer -> tensors(layer).values().forEach(tensor -> hasher.putBytes(tensor.bytes())));
    return hasher.hash().toString();
  }

  private static Map<String, Tensor> tensors(Rbm layer) {
    Map<String, Tensor> tensors = new LinkedHashMap<>();
    tensors.put("weights", Tensor.matrix(layer.weights()));
    tensors.put("visible_bias", Tensor.vector(layer.visibleBias()));
    tensors.put("hidden_bias", Tensor.vector(layer.hiddenBias()));
    if (layer.visible().hasOwnSigmas()) {
      tensors.put(SIGMA, Tensor.vector(UnitTypes.sigmas(layer.visible())));
    }
    for (int row = 0; row < layer.hiddenType().parameters().size(); row++) {
      tensors.put(layer.hiddenType().parameters().get(row), Tensor.vector(layer.potential()[row]));
    }
    return tensors;
  }

  public static Safetensors content(Model model) {
    SortedMap<String, Tensor> tensors = new TreeMap<>();
    for (int layer = 0; layer < model.layers().size(); layer++) {
      String prefix = prefix(model.kind(), layer);
      tensors(model.layers().get(layer))
          .forEach((name, tensor) -> tensors.put(prefix + name, tensor));
    }
    for (int rung = 0; rung < model.ladder().size(); rung++) {
      String prefix = rungPrefix(rung);
      tensors(model.ladder().get(rung))
          .forEach((name, tensor) -> tensors.put(prefix + name, tensor));
    }
    SortedMap<String, String> metadata = new TreeMap<>(model.metadata());
    for (String key : STRUCTURE) {
      if (metadata.containsKey(key)) {
        throw new BadInputException(
            "The metadata key '%s' belongs to the file format; choose another.".formatted(key));
      }
    }
    model
        .equilibrium()
        .ifPresent(
            states -> {
              tensors.put(STATES, SavedStates.tensor(states));
              metadata.put(STATES_OF, parametersHash(model));
            });
    Units visible = model.bottom().visible();
    HiddenType hidden = model.bottom().hiddenType();
    if (hidden.isContinuous()) {
      metadata.put(TrainingSettings.HIDDEN_TYPE.key(), hidden.toString());
    }
    metadata.put(
        VERSION,
        Integer.toString(
            visible.hasOwnSigmas() || visible.classes() > 0 || hidden.isContinuous()
                ? FORMAT_VERSION
                : 1));
    metadata.put(KIND.key(), model.kind().name().toLowerCase(Locale.ROOT));
    metadata.putAll(VisibleLayer.of(visible).description());
    return new Safetensors(tensors, metadata);
  }

  private static String rungPrefix(int rung) {
    return "ladder." + rung + ".";
  }

  private static String prefix(Model.Kind kind, int layer) {
    return kind == Model.Kind.RBM ? "" : "layers." + layer + ".";
  }

  public static Model read(Path file) {
    return model(Safetensors.read(file), file.toString());
  }

  /** {@code source} names the stream in messages. */
  public static Model read(InputStream in, String source) throws IOException {
    return model(Safetensors.read(in, source), source);
  }

  private static Model model(Safetensors content, String source) {
    content.requireVersion(source, VERSION, FORMAT_VERSION);
    try {
      return migrated(model(content));
    } catch (BadInputException e) {
      throw new BadInputException(
          "%s is not a usable model. %s".formatted(source, e.getMessage()), e);
    }
  }

  private static Model model(Safetensors content) {
    Settings structure = Settings.of(content.metadata());
    Model.Kind kind =
        Model.Kind.valueOf(structure.find(KIND).orElse("rbm").toUpperCase(Locale.ROOT));
    List<Rbm> layers = new ArrayList<>();
    do {
      layers.add(
          layer(
              content,
              prefix(kind, layers.size()),
              layers.isEmpty() ? structure : Settings.defaults()));
    } while (kind != Model.Kind.RBM
        && content.tensors().containsKey(prefix(kind, layers.size()) + "weights"));
    List<Rbm> ladder = new ArrayList<>();
    while (content.tensors().containsKey(rungPrefix(ladder.size()) + "weights")) {
      ladder.add(layer(content, rungPrefix(ladder.size()), structure));
    }
    Model model =
        Model.of(kind, layers)
            .withLadder(ladder)
            .withMetadata(Maps.filterKeys(content.metadata(), key -> !STRUCTURE.contains(key)));
    return model.withEquilibrium(
        Optional.ofNullable(content.tensors().get(STATES))
            .filter(states -> parametersHash(model).equals(content.metadata().get(STATES_OF)))
            .map(states -> SavedStates.states(states, model.bottom().visible())));
  }

  /** Whether a model's run had a switch on, for any layer. */
  public static boolean trainedWith(Model model, String key) {
    return model
        .metadata()
        .getOrDefault(SETTINGS, "")
        .matches("(?s).*" + Pattern.quote(key) + "\":\\s*true.*");
  }

  /** Release 0.1 left an RBM's fitted steps to be read from the settings of its run. */
  private static Model migrated(Model model) {
    if (model.fittedSteps().isPresent()
        || model.layers().size() > 1
        || !trainedWith(model, "pcd.restart")) {
      return model;
    }
    String record = model.metadata().getOrDefault(SETTINGS, "");
    Settings run = Settings.of(Json.read(record, new TypeReference<Map<String, Object>>() {}));
    Settings own = run.overriddenBy(run.under("stack")).overriddenBy(run.under("layers.0"));
    boolean restarted =
        own.get(TrainingSettings.TRAINER).equals("pcd")
            && Boolean.TRUE.equals(own.asMap().get("pcd.restart"));
    return model.withFittedSteps(
        Optional.of(own.get(TrainingSettings.K)).filter(steps -> restarted));
  }

  private static Rbm layer(Safetensors content, String prefix, Settings description) {
    Tensor matrix = tensor(content, prefix + "weights", 2);
    Units visible =
        UnitTypes.described(
            description,
            matrix.shape().get(0),
            Optional.of(prefix + SIGMA)
                .filter(content.tensors()::containsKey)
                .map(name -> vector(content, name)));
    float[][] weights = new float[matrix.shape().get(0)][matrix.shape().get(1)];
    matrix.copyTo(weights);
    HiddenType type = HiddenType.of(description);
    return new Rbm(
        visible,
        weights,
        vector(content, prefix + "visible_bias"),
        vector(content, prefix + "hidden_bias"),
        type,
        type.parameters().stream()
            .map(name -> vector(content, prefix + name))
            .toArray(float[][]::new));
  }

  private static float[] vector(Safetensors content, String name) {
    Tensor tensor = tensor(content, name, 1);
    float[] values = new float[tensor.shape().get(0)];
    tensor.copyTo(values);
    return values;
  }

  private static Tensor tensor(Safetensors content, String name, int dimensions) {
    Tensor tensor = content.tensors().get(name);
    if (tensor == null) {
      throw new BadInputException(
          "It needs a tensor '%s', but has %s.".formatted(name, content.tensors().keySet()));
    }
    if (tensor.shape().size() != dimensions
        || tensor.shape().contains(0)
        || !tensor.dtype().startsWith("F")) {
      throw new BadInputException(
          "'%s' must be floats in %d dimensions, not %s %s."
              .formatted(name, dimensions, tensor.dtype(), tensor.shape()));
    }
    return tensor;
  }
}
