package io.leancd.cli.internal.use;

import io.leancd.api.Model;
import io.leancd.cli.internal.DataFlags;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.Result;
import io.leancd.core.HiddenUnits;
import io.leancd.core.Inference;
import io.leancd.datasets.Export;
import io.leancd.datasets.Preprocessing;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code lcd export}. */
@Command(
    name = "export",
    description = "Write the weights and biases with the columns' names, to .npz or a table.")
public final class ExportCommand extends ModelCommand {
  @Option(
      names = "--zero-sum",
      description =
          "Make each category's weights sum to zero over its column; the distribution stays the"
              + " same.")
  private boolean zeroSum;

  @Option(
      names = "--spins",
      description = "Write the parameters for states of -1 and +1, in place of 0 and 1.")
  private boolean spins;

  @Override
  public List<Flag> flags() {
    return Flag.concat(
        DataFlags.forRows("Rows on which to add each hidden unit's importance and activity"),
        DataFlags.WEIGHING);
  }

  @Override
  Result run(Model model, Inference inference) {
    inference.resolve();
    Export export = zeroSum ? Export.of(model).inZeroSumGauge() : Export.of(model);
    export = spins ? export.inSpins() : export;
    if (!dataSettings().asMap().isEmpty()) {
      HiddenUnits units = inference.hiddenUnits(loadWeighted(model));
      export = export.with("importance", units.importance()).with("activity", units.activity());
    }
    export.write(output().path());
    Preprocessing steps = Preprocessing.of(model);
    if (spins) {
      monitor().note("The weights act on spins, of which +1 is a unit that is on.");
    } else if (steps.alphabets().isEmpty() && !steps.toString().equals("none")) {
      monitor().note("The weights act on cells that were first %s.".formatted(steps));
    }
    return new Result()
        .put("out", output().path())
        .put("visible", model.bottom().visible().size())
        .put("hidden", model.bottom().hiddenSize());
  }
}
