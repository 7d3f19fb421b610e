package io.leancd.cli.internal.use;

import io.leancd.api.Model;
import io.leancd.api.Monitor;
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
    description = "Write each row's hidden probabilities, with its ids and labels.")
public final class TransformCommand extends ModelCommand {
  @Override
  public List<Flag> flags() {
    return Flag.concat(
        DataFlags.TRAINING, List.of(flag("--layer", "N", "transform.layer"), Flag.THREADS));
  }

  @Override
  Result run(Model model, Inference inference) {
    DataWriter writer = writer(false);
    Data data = load(model, dataSettings(), false);
    // One row checks the layer's number and shows its width, before any file is begun.
    int width = inference.monitor(Monitor.SILENT).transform(data.select(new int[] {0}))[0].length;
    List<String> names = IntStream.rangeClosed(1, width).mapToObj(unit -> "h" + unit).toList();
    writer.writeFeatures(data, names, inOrder(inference.transformLazily(data)));
    return written(data.rows()).put("features", width);
  }
}
