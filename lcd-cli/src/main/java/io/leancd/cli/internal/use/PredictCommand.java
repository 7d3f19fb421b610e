package io.leancd.cli.internal.use;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.cli.internal.DataFlags;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.Result;
import io.leancd.core.Inference;
import io.leancd.core.Predictions;
import io.leancd.datasets.Data;
import io.leancd.datasets.DataSettings;
import io.leancd.datasets.DataWriter;
import io.leancd.datasets.TextColumn;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;

/** {@code lcd predict}. */
@Command(
    name = "predict",
    description =
        "Write each row's likeliest class and every class's probability, and report the error where"
            + " rows have labels.")
public final class PredictCommand extends ModelCommand {
  @Override
  public List<Flag> flags() {
    return Flag.concat(
        DataFlags.TRAINING,
        List.of(
            new Flag(
                "--target",
                "COLUMN",
                DataSettings.TARGET,
                "The column of true labels, if it is not named or placed as in training"),
            Flag.SEED,
            Flag.THREADS));
  }

  @Override
  Result run(Model model, Inference inference) {
    if (model.bottom().visible().classes() == 0) {
      throw new BadInputException(
          "The model has no target; train one with --target COLUMN, or fill an emptied column with"
              + " 'lcd impute'.");
    }
    DataWriter writer = writer(false);
    Data data = load(model, dataSettings(), false);
    Predictions predictions = inference.predict(data);
    List<String> classes = data.preprocessing().classes();
    TextColumn predicted =
        new TextColumn(
            "prediction",
            IntStream.range(0, data.rows())
                .mapToObj(row -> classes.get(predictions.predicted(row)))
                .toList());
    writer.writeTable(
        data.rows(),
        beside(data, List.of(predicted)),
        classes.stream().map(label -> "probability_" + label).toList(),
        (row, into) -> System.arraycopy(predictions.probabilities(row), 0, into, 0, into.length));
    Result result = written(data.rows()).put("labelled_rows", predictions.labelledRows());
    predictions.error().ifPresent(error -> result.put("error", error));
    predictions.auc().ifPresent(auc -> result.put("auc", auc));
    return result;
  }
}
