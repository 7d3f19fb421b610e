package io.leancd.cli.internal.bench.paper;

import io.leancd.api.BadInputException;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.bench.Bench;
import io.leancd.cli.internal.bench.Suite;
import io.leancd.cli.internal.page.Page;
import io.leancd.datasets.NamedSets;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Runs the experiments whose data are at hand, and names the others. */
public final class PaperSuite implements Suite {
  @Override
  public String name() {
    return "paper";
  }

  @Override
  public List<Setting<?>> settings() {
    return PaperSettings.ALL;
  }

  @Override
  public void run(Bench bench, Result result, Page page) {
    Settings settings = bench.settings();
    NamedSets sets = bench.sets();
    Predicate<Experiment> atHand =
        wanted -> sets.names().contains(wanted.set()) && sets.isPresent(wanted.set());
    List<String> parts = settings.get(PaperSettings.PARTS);
    List<Experiment> tabled =
        Experiment.ALL.stream()
            .filter(
                known ->
                    parts.contains("tables")
                        && settings.get(PaperSettings.SETS).contains(known.name()))
            .toList();
    boolean needsMnist = parts.contains("figures") || parts.contains("bounds");
    List<Experiment> wanted =
        Stream.concat(tabled.stream(), Stream.of(Experiment.MNIST).filter(unused -> needsMnist))
            .distinct()
            .toList();
    List<String> missing = wanted.stream().filter(atHand.negate()).map(Experiment::name).toList();
    if (missing.size() == wanted.size()) {
      throw new BadInputException(
          "%s holds no data for %s; see 'lcd datasets', and fetch a set."
              .formatted(sets.folder(), Text.of(missing)));
    }
    if (!missing.isEmpty()) {
      page.warning("No data for " + Text.of(missing) + ".");
    }

    Tables tables = new Tables(bench);
    tabled.stream()
        .filter(atHand)
        .forEach(experiment -> tables.measure(Setup.load(experiment, bench)));
    tables.report(result, page);
    if (needsMnist && atHand.test(Experiment.MNIST)) {
      Setup mnist = Setup.load(Experiment.MNIST, bench);
      if (parts.contains("bounds")) {
        new BoundComparison(mnist).report(result, page);
      }
      if (parts.contains("figures")) {
        new Figures(mnist).report(result, page);
      }
    }
    // A run with other bits would have ended the benchmark.
    result.put("same_bits", true).put("no_data_for", missing);
    page.paragraph("Every run gave the bits of plain.");
  }
}
