package io.leancd.core;

import com.google.common.collect.Maps;
import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.core.internal.io.Safetensors;
import io.leancd.core.internal.io.Tensor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Saves and loads models as safetensors files, which Python opens in one line. */
public final class ModelFiles {
  private static final int FORMAT_VERSION = 1;

  private static final Setting<String> KIND = Setting.choice("kind", "", "rbm", "dbn", "dbm");
  private static final Setting<List<Integer>> CATEGORIES =
      Setting.integer("categories", "", 1, Units.MOST).list();
  private static final String VERSION = "format_version";

  /** Keys that describe the tensors, and so belong to the file and not to a model's metadata. */
  private static final Set<String> STRUCTURE =
      Set.of(
          VERSION,
          KIND.key(),
          TrainingSettings.VISIBLE.key(),
          TrainingSettings.SIGMA.key(),
          CATEGORIES.key());

  private ModelFiles() {}

  /** Writes the file atomically: a failure leaves any earlier file as it was. */
  public static void save(Model model, Path file) {
    content(model).write(file);
  }

  /**
   * SHA-256 of all weights and biases: equal for models with the same bits, whatever their origin.
   */
  public static String weightsHash(Model model) {
    return content(model).tensorHash();
  }

  /**
   * Reads a model. A file with the three tensors and no metadata is a binary RBM.
   *
   * @throws BadInputException naming the file, if it is damaged, not a model, or of a newer format
   */
  public static Model load(Path file) {
    Safetensors content = Safetensors.read(file);
    content.requireVersion(file, VERSION, FORMAT_VERSION);
    try {
      return model(content);
    } catch (BadInputException e) {
      throw new BadInputException(
          "%s is not a usable model. %s".formatted(file, e.getMessage()), e);
    }
  }

  private static Safetensors content(Model model) {
    SortedMap<String, Tensor> tensors = new TreeMap<>();
    for (int layer = 0; layer < model.layers().size(); layer++) {
      Rbm rbm = model.layers().get(layer);
      String prefix = prefix(model.kind(), layer);
      tensors.put(prefix + "weights", Tensor.matrix(rbm.weights()));
      tensors.put(prefix + "visible_bias", Tensor.vector(rbm.visibleBias()));
      tensors.put(prefix + "hidden_bias", Tensor.vector(rbm.hiddenBias()));
    }
    Units visible = model.bottom().visible();
    SortedMap<String, String> metadata = new TreeMap<>(model.metadata());
    for (String key : STRUCTURE) {
      if (metadata.containsKey(key)) {
        throw new BadInputException(
            "The metadata key '%s' belongs to the file format; choose another.".formatted(key));
      }
    }
    metadata.put(VERSION, Integer.toString(FORMAT_VERSION));
    metadata.put(KIND.key(), model.kind().name().toLowerCase(Locale.ROOT));
    metadata.put(TrainingSettings.VISIBLE.key(), visible.type().name().toLowerCase(Locale.ROOT));
    if (visible.type() == Units.Type.GAUSSIAN) {
      metadata.put(TrainingSettings.SIGMA.key(), Double.toString(visible.sigma()));
    } else if (visible.type() == Units.Type.CATEGORICAL) {
      metadata.put(
          CATEGORIES.key(),
          visible.categories().stream().map(String::valueOf).collect(Collectors.joining(",")));
    }
    return new Safetensors(tensors, metadata);
  }

  private static String prefix(Model.Kind kind, int layer) {
    return kind == Model.Kind.RBM ? "" : "layers." + layer + ".";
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
    return Model.of(kind, layers)
        .withMetadata(Maps.filterKeys(content.metadata(), key -> !STRUCTURE.contains(key)));
  }

  private static Rbm layer(Safetensors content, String prefix, Settings structure) {
    Tensor matrix = tensor(content, prefix + "weights", 2);
    int size = matrix.shape().get(0);
    Units visible =
        switch (structure.find(TrainingSettings.VISIBLE).orElse("binary")) {
          case "gaussian" -> Units.gaussian(size, structure.get(TrainingSettings.SIGMA));
          case "categorical" -> Units.categorical(structure.get(CATEGORIES));
          default -> Units.binary(size);
        };
    float[][] weights = new float[size][matrix.shape().get(1)];
    matrix.copyTo(weights);
    return new Rbm(
        visible,
        weights,
        vector(content, prefix + "visible_bias"),
        vector(content, prefix + "hidden_bias"));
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
