package io.leancd.cli.internal.use;

import io.leancd.api.Model;
import io.leancd.cli.internal.DataFlags;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.Result;
import io.leancd.core.Inference;
import io.leancd.datasets.Data;
import io.leancd.datasets.DataWriter;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;

/** {@code lcd transform}. */
@Command(
    name = "transform",
    description = "Write each row's hidden probabilities or means, with its ids and labels.")
public final class TransformCommand extends ModelCommand {
  @Override
  public List<Flag> flags() {
    return layerFlags();
  }

  static List<Flag> layerFlags() {
    return Flag.concat(
        DataFlags.TRAINING, List.of(flag("--layer", "N", "transform.layer"), Flag.THREADS));
  }

  /** The units of the layer that the settings choose. A wrong layer is refused here. */
  static int featureCount(Model model, Inference inference) {
    int layer =
        (int)
            inference.resolve().asMap().getOrDefault("transform.layer", model.layers().size() - 1);
    return model.layers().get(layer).hiddenSize();
  }

  @Override
  Result run(Model model, Inference inference) {
    DataWriter writer = writer(false);
    Data data = load(model, dataSettings(), false);
    int width = featureCount(model, inference);
    List<String> names = IntStream.rangeClosed(1, width).mapToObj(unit -> "h" + unit).toList();
    writer.writeFeatures(data, names, inOrder(inference.transformLazily(data)));
    return written(data.rows()).put("features", width);
  }
}
