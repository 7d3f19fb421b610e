package io.leancd.cli.internal.describe;

import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.cli.internal.Json;
import io.leancd.cli.internal.Result;
import io.leancd.core.ModelFiles;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** What {@code lcd inspect} tells of a model. */
public final class ModelDescription {
  private ModelDescription() {}

  static Result of(Model model) {
    Result result =
        new Result()
            .putAll(shape(model))
            .put("parameters_sha256", ModelFiles.parametersHash(model));
    result.put("layers", model.layers().stream().map(ModelDescription::layer).toList());
    model
        .metadata()
        .forEach(
            (key, text) ->
                result.put(key, Json.readObject(text).map(Object.class::cast).orElse(text)));
    return result.abridged();
  }

  /** The kind of model and the sizes of its layers. */
  public static Map<String, Object> shape(Model model) {
    Map<String, Object> shape = new LinkedHashMap<>();
    shape.put("kind", model.kind().name().toLowerCase(Locale.ROOT));
    shape.put("visible_type", model.bottom().visible().type().name().toLowerCase(Locale.ROOT));
    shape.put("visible", model.bottom().visible().size());
    if (model.bottom().visible().classes() > 0) {
      shape.put("classes", model.bottom().visible().classes());
    }
    shape.put("hidden", model.layers().stream().map(Rbm::hiddenSize).toList());
    shape.put("hidden_type", model.bottom().hiddenType().toString());
    return shape;
  }

  private static Map<String, Object> layer(Rbm rbm) {
    double squares = 0;
    float largest = 0;
    for (float[] row : rbm.weights()) {
      for (float weight : row) {
        squares += (double) weight * weight;
        largest = Math.max(largest, Math.abs(weight));
      }
    }
    Map<String, Object> layer = new LinkedHashMap<>();
    layer.put("visible", rbm.visible().size());
    layer.put("hidden", rbm.hiddenSize());
    layer.put("rms_weight", Math.sqrt(squares / rbm.visible().size() / rbm.hiddenSize()));
    layer.put("max_weight", largest);
    return layer;
  }
}
