package io.leancd.cli.internal.use;

import com.google.common.collect.Lists;
import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.cli.internal.DataFlags;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.run.OutputFile;
import io.leancd.cli.internal.run.RunConfig;
import io.leancd.core.Contacts;
import io.leancd.core.Inference;
import io.leancd.datasets.Data;
import io.leancd.datasets.DataWriter;
import io.leancd.datasets.Preprocessing;
import io.leancd.datasets.TextColumn;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code lcd contacts}. */
@Command(
    name = "contacts",
    description = "Rank the pairs of sites or columns by their couplings, the strongest first.")
public final class ContactsCommand extends ModelCommand {
  private static final Setting<Integer> DISTANCE =
      Setting.integer("--min-distance", "", 1, Integer.MAX_VALUE);

  @Option(
      names = "--min-distance",
      paramLabel = "N",
      description = "Leave out pairs whose j - i is less; 5 is usual for proteins (default: 1).")
  private String distance = "1";

  @Option(
      names = "--couplings",
      paramLabel = "F",
      description = "Also write the couplings: a row and a column for each visible unit.")
  private @Nullable Path couplings;

  @Override
  public List<Flag> flags() {
    return Flag.concat(DataFlags.TRAINING, DataFlags.WEIGHING, List.of(Flag.THREADS));
  }

  @Override
  Result run(Model model, Inference inference) {
    int least = Settings.defaults().with(DISTANCE.key(), distance).get(DISTANCE);
    DataWriter writer = writer(false);
    Optional<DataWriter> second = Optional.ofNullable(couplings).map(DataWriter::to);
    Data data = loadWeighted(model);
    if (couplings != null) {
      requireWritable(couplings, data);
    }
    Contacts contacts = inference.contacts(data);
    Preprocessing columns = data.preprocessing();
    List<Integer> sites = columns.sites();
    List<Contacts.Pair> pairs = contacts.ranked(sites, least);
    if (pairs.isEmpty()) {
      throw new BadInputException(
          "No two sites are %d apart; lower --min-distance.".formatted(least));
    }
    writer.writeTable(
        pairs.size(),
        List.of(),
        List.of("i", "j", "score"),
        (row, into) -> {
          into[0] = sites.get(pairs.get(row).first());
          into[1] = sites.get(pairs.get(row).second());
          into[2] = pairs.get(row).score();
        },
        names(pairs, columns));
    List<String> units = columns.unitNames().subList(0, contacts.units());
    second.ifPresent(
        own ->
            own.writeTable(
                units.size(),
                List.of(new TextColumn("unit", units)),
                units,
                (row, into) -> System.arraycopy(contacts.couplings(row), 0, into, 0, into.length)));
    return written(pairs.size());
  }

  private void requireWritable(Path file, Data data) {
    if (file.toAbsolutePath().normalize().equals(output().path().toAbsolutePath().normalize())) {
      throw new BadInputException("--couplings and --out name one file; give each its own.");
    }
    new OutputFile("--couplings", file)
        .requireWritable()
        .sparingTheRunOf(modelFile())
        .sparing(List.of(data.file(), output().path()))
        .sparing(RunConfig.of(dataSettings(), List.of()).dataFiles());
  }

  /** Only where they say more than the numbers do. */
  private static List<TextColumn> names(List<Contacts.Pair> pairs, Preprocessing columns) {
    List<String> names = columns.columnNames();
    return names.stream().allMatch(name -> name.matches("(v|site)\\d+"))
        ? List.of()
        : List.of(
            new TextColumn("name_i", Lists.transform(pairs, pair -> names.get(pair.first()))),
            new TextColumn("name_j", Lists.transform(pairs, pair -> names.get(pair.second()))));
  }
}
