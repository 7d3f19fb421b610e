package io.leancd.cli.internal.use;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.cli.internal.DataFlags;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.Result;
import io.leancd.core.Inference;
import io.leancd.datasets.Data;
import io.leancd.datasets.DataSettings;
import io.leancd.datasets.Preprocessing;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code lcd sample}. */
@Command(
    name = "sample",
    description = "Draw new rows from a model, to a table, .npy, FASTA or a PNG sheet.")
public final class SampleCommand extends ModelCommand {
  private static final Setting<Integer> COUNT =
      Setting.integer("--count", "", 1, Integer.MAX_VALUE);

  @Option(names = "--count", paramLabel = "N", description = "Samples to draw (default: 100).")
  private String count = "100";

  @Option(
      names = "--hold",
      split = ",",
      paramLabel = "COLUMN",
      description =
          "Columns or sites that keep the values of --data: names, positions from 1, or ranges such"
              + " as 2-5.")
  private List<String> held = new ArrayList<>();

  @Option(names = "--like-training", description = LIKE_TRAINING)
  private boolean likeTraining;

  @Override
  public List<Flag> flags() {
    return Flag.concat(
        List.of(
            flag("--method", "auto|exact|tempering|gibbs", "sample.method"),
            flag("--steps", "N", "sample.steps"),
            flag("--chains", "N", "sample.chains"),
            flag("--thin", "N", "sample.thin"),
            flag("--temperature", "X", "sample.temperature"),
            flag("--means", "", "sample.means"),
            new Flag(
                "--data",
                "F",
                DataSettings.PATH,
                "Rows at which the chains begin, in place of noise")),
        DataFlags.TRAINING.stream().filter(flag -> !flag.equals(DataFlags.DATA)).toList(),
        Flag.ENGINE);
  }

  @Override
  Result run(Model model, Inference inference) {
    int rows = Settings.defaults().with(COUNT.key(), count).get(COUNT);
    Set<String> given = settings().asMap().keySet();
    if (given.contains("sample.thin") && !given.contains("sample.chains")) {
      throw new BadInputException(
          "Each sample has a chain of its own, so there is nothing to thin; add --chains N.");
    }
    writer(likeTraining)
        .writeSamples(
            Preprocessing.of(model), rows, inOrder(started(model, inference).sampleLazily(rows)));
    return written(rows);
  }

  private Inference started(Model model, Inference inference) {
    Settings data = dataSettings();
    if (!data.has(DataSettings.PATH)) {
      if (!held.isEmpty() || !data.asMap().isEmpty()) {
        throw new BadInputException(
            "%s needs rows to start from; add --data F."
                .formatted(held.isEmpty() ? data.asMap().firstKey() : "--hold"));
      }
      return inference;
    }
    Data start = load(model, data, true);
    Inference started = inference.startingFrom(start);
    return held.isEmpty()
        ? started
        : started.set("sample.hold", ColumnList.positions(held, start.columnNames()));
  }
}
