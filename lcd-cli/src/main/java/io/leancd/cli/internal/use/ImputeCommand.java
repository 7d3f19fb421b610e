package io.leancd.cli.internal.use;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.cli.internal.DataFlags;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.Result;
import io.leancd.core.Inference;
import io.leancd.datasets.Data;
import io.leancd.datasets.DataWriter;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code lcd impute}. */
@Command(
    name = "impute",
    description = "Fill the cells that are empty, ? or NA, given the rest of their row.")
public final class ImputeCommand extends ModelCommand {
  static final String STATES =
      "For categories, write a column with each state's probability, in place of the likeliest"
          + " state.";

  @Option(names = "--states", description = STATES)
  private boolean states;

  @Option(names = "--like-training", description = LIKE_TRAINING)
  private boolean likeTraining;

  @Override
  public List<Flag> flags() {
    return Flag.concat(
        DataFlags.TRAINING,
        List.of(
            flag("--draw", "", "impute.draw"),
            flag("--steps", "N", "impute.steps"),
            flag("--chains", "N", "impute.chains")),
        Flag.ENGINE);
  }

  @Override
  Result run(Model model, Inference inference) {
    requireStates(states, model);
    DataWriter writer = writer(likeTraining);
    Data data = load(model, dataSettings(), true);
    DataWriter.FloatRows filled = inOrder(inference.imputeLazily(data));
    if (states) {
      writer.writeFeatures(data, data.preprocessing().unitNames(), filled);
    } else {
      writer.writeFilled(data, filled);
    }
    return written(data.rows());
  }

  static void requireStates(boolean asked, Model model) {
    if (asked && model.bottom().visible().categories().isEmpty()) {
      throw new BadInputException("--states is for categorical models; leave it out.");
    }
  }
}
