package io.leancd.cli.internal.bench.search;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Settings;
import io.leancd.cli.internal.LcdCommand;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.page.Page;
import io.leancd.datasets.DataLoader;
import io.leancd.datasets.DataSettings;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs the {@link SearchSuite}. */
@Command(
    name = "bench-search",
    description = "Compare ML and CD, with and without the line search.")
public final class SearchBenchCommand extends LcdCommand {
  @Option(names = "--seeds", paramLabel = "N", description = "Seeds for the 2 x 2 model (20).")
  private int seeds = 20;

  @Option(names = "--steps", paramLabel = "N", description = "Gibbs steps in a loop of ML (50).")
  private int steps = 50;

  @Option(names = "--nltcs", paramLabel = "DATA", description = "The training rows of nltcs.")
  private @Nullable String nltcs;

  @Option(names = "--mnist", paramLabel = "DATA", description = "The training images of MNIST.")
  private @Nullable String mnist;

  @Option(names = "--out", paramLabel = "FILE", description = "Write a page with the curves.")
  private @Nullable Path out;

  @Override
  protected Result run() {
    refuseSettings();
    if (seeds < 1 || steps < 1) {
      throw new BadInputException("--seeds and --steps must be at least 1.");
    }
    SearchSuite suite =
        new SearchSuite(seeds, steps, binarised(nltcs), binarised(mnist), monitor());
    if (out != null) {
      suite.addTo(new Page("Line search of the learning rate")).write(out);
    }
    return new Result().put("notes", String.join(" ", suite.notes())).put("results", suite.rows());
  }

  private Optional<DataSet> binarised(@Nullable String path) {
    Settings settings = Settings.defaults().with(DataSettings.BINARIZE, "threshold");
    return Optional.ofNullable(path)
        .map(
            given ->
                DataLoader.create(plugins(), monitor())
                    .forTraining(settings.with(DataSettings.PATH, given))
                    .training());
  }
}
