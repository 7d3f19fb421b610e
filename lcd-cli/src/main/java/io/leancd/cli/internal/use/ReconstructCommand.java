package io.leancd.cli.internal.use;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.Result;
import io.leancd.core.Inference;
import io.leancd.datasets.Data;
import io.leancd.datasets.DataSettings;
import io.leancd.datasets.DataWriter;
import io.leancd.datasets.Preprocessing;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code lcd reconstruct}. */
@Command(
    name = "reconstruct",
    description =
        "Write the rows that the model makes of some rows' features, or of given features.")
public final class ReconstructCommand extends ModelCommand {
  @Option(
      names = "--features",
      paramLabel = "F",
      description = "Hidden states or means, as 'lcd transform' writes them, in place of --data.")
  private @Nullable String featuresFile;

  @Option(names = "--states", description = ImputeCommand.STATES)
  private boolean states;

  @Override
  public List<Flag> flags() {
    return TransformCommand.layerFlags();
  }

  @Override
  Result run(Model model, Inference inference) {
    if ((featuresFile != null) == dataSettings().has(DataSettings.PATH)) {
      throw new BadInputException(
          "Give either rows with --data F, or their features with --features F.");
    }
    ImputeCommand.requireStates(states, model);
    DataWriter writer = writer(false);
    Data input =
        featuresFile == null
            ? load(model, dataSettings(), false)
            : load(
                (own, settings) ->
                    loader().features(TransformCommand.featureCount(own, inference), settings),
                model,
                dataSettings().with(DataSettings.PATH, featuresFile));
    DataWriter.FloatRows rows =
        inOrder(
            inference.reconstructLazily(
                featuresFile == null ? DataSet.of(inference.transform(input)) : input));
    Preprocessing preprocessing = Preprocessing.of(model);
    if (states) {
      writer.writeFeatures(input, preprocessing.unitNames(), rows);
    } else {
      writer.writeReconstructions(preprocessing, input, rows);
    }
    return written(input.rows());
  }
}
