package io.leancd.cli.internal.use;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.cli.internal.ClusterOption;
import io.leancd.cli.internal.DataFlags;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.Result;
import io.leancd.core.Inference;
import io.leancd.datasets.Data;
import io.leancd.datasets.DataSettings;
import io.leancd.datasets.DataWriter;
import io.leancd.datasets.Preprocessing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code lcd sample}. */
@Command(
    name = "sample",
    description = "Draw new rows from a model, to a table, .npy, FASTA, VCF or a PNG sheet.")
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

  @Option(
      names = "--given",
      paramLabel = "COLUMN=VALUE",
      description =
          "A cell that every sample has, such as sex=Female; repeat it for several. A column"
              + " without a name goes by its position, and a site by its number.")
  private List<String> given = new ArrayList<>();

  @Option(names = "--gaps", description = "Leave cells missing as the training rows did.")
  private boolean gaps;

  @Option(names = "--like-training", description = LIKE_TRAINING)
  private boolean likeTraining;

  @Mixin private ClusterOption cluster = new ClusterOption();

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
            flag("--hold-hidden", "UNIT=STATE,...", "sample.hidden")),
        DataFlags.forRows("Rows at which the chains begin, in place of noise"),
        Flag.ENGINE);
  }

  @Override
  Result run(Model model, Inference inference) {
    return cluster.around(
        pluginFolders(),
        workers -> sample(model, workers.map(inference::cluster).orElse(inference)));
  }

  private Result sample(Model model, Inference inference) {
    int rows = Settings.defaults().with(COUNT.key(), count).get(COUNT);
    Set<String> keys = settings().asMap().keySet();
    if (keys.contains("sample.thin") && !keys.contains("sample.chains")) {
      throw new BadInputException(
          "Each sample has a chain of its own, so there is nothing to thin; add --chains N.");
    }
    Preprocessing preprocessing = Preprocessing.of(model);
    DataWriter writer = writer(likeTraining);
    if (gaps) {
      writer = writer.withGaps(settings().get(TrainingSettings.SEED));
      if (!preprocessing.hadGaps()) {
        monitor().note("The model records no gaps in its training rows, so the samples get none.");
      }
    }
    Settings data = dataSettings();
    if (data.has(DataSettings.PATH)) {
      fromRows(model, inference, writer, rows);
    } else if (!held.isEmpty() || !data.asMap().isEmpty()) {
      throw new BadInputException(
          "%s needs rows to start from; add --data F."
              .formatted(held.isEmpty() ? data.asMap().firstKey() : "--hold"));
    } else if (given.isEmpty()) {
      writer.writeSamples(preprocessing, rows, inOrder(inference.sampleLazily(rows)));
    } else {
      Map<String, String> cells = GivenList.cells(given, preprocessing);
      List<String> names = preprocessing.columnNames();
      writer
          .holding((row, column) -> Optional.ofNullable(cells.get(names.get(column))))
          .writeSamples(
              preprocessing,
              rows,
              inOrder(inference.sampleGivenLazily(preprocessing.prepareSome(cells), rows)));
    }
    return written(rows);
  }

  /** Sites that were chosen by their numbers keep those, as their names show. */
  private static List<Integer> numbers(Preprocessing preprocessing) {
    List<Integer> sites = preprocessing.sites();
    return preprocessing.hasVariants()
            || sites.stream()
                .map(site -> "site" + site)
                .toList()
                .equals(preprocessing.columnNames())
        ? sites
        : IntStream.rangeClosed(1, sites.size()).boxed().toList();
  }

  private void fromRows(Model model, Inference inference, DataWriter writer, int rows) {
    if (!given.isEmpty()) {
      throw new BadInputException("Cells are either --given or held from --data; leave out one.");
    }
    Data start = load(model, dataSettings(), true);
    List<Integer> columns =
        ColumnList.positions(held, start.columnNames(), numbers(start.preprocessing()));
    Inference started =
        columns.isEmpty()
            ? inference.startingFrom(start)
            : inference.startingFrom(start).set("sample.hold", columns);
    boolean spelled = gaps || !start.preprocessing().kinds().isEmpty();
    Map<Integer, List<String>> cells =
        spelled
            ? start.spelled(columns.stream().map(column -> column - 1).collect(Collectors.toSet()))
            : Map.of();
    int chains = (int) started.resolve().asMap().getOrDefault("sample.chains", rows);
    writer
        .holding(
            (row, column) ->
                Optional.ofNullable(cells.get(column))
                    .map(own -> own.get(row % chains % own.size())))
        .writeSamples(Preprocessing.of(model), rows, inOrder(started.sampleLazily(rows)));
  }
}
