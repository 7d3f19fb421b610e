package io.leancd.cli.internal.root;

import io.leancd.api.BadInputException;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.LcdCommand;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.bench.Bench;
import io.leancd.cli.internal.bench.Suite;
import io.leancd.cli.internal.bench.density.DensitySuite;
import io.leancd.cli.internal.bench.paper.PaperSuite;
import io.leancd.cli.internal.bench.search.SearchSuite;
import io.leancd.cli.internal.bench.serving.ServingSuite;
import io.leancd.cli.internal.page.Page;
import io.leancd.cli.internal.run.OutputFile;
import io.leancd.core.Lcd;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs a {@link Suite}. */
@Command(name = "bench", description = "Rerun published experiments, or time a service's calls.")
public final class BenchCommand extends LcdCommand {
  private static final List<Suite> SUITES =
      List.of(new PaperSuite(), new SearchSuite(), new ServingSuite(), new DensitySuite());

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "SUITE",
      description = "The experiments: paper (the default), line-search, serving or density.")
  private String name = "paper";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "DIR",
      description = "The folder of the data sets.")
  private @Nullable Path folder;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "The page of tables and figures (default: bench.html).")
  private Path out = Path.of("bench.html");

  @Override
  public List<Flag> flags() {
    return List.of(Flag.toggle("--quick", Bench.QUICK), Flag.THREADS);
  }

  @Override
  public List<Setting<?>> knownSettings() {
    return Stream.of(
            super.knownSettings().stream(),
            Stream.of(Bench.FOLDER),
            SUITES.stream().flatMap(suite -> suite.settings().stream()))
        .<Setting<?>>flatMap(part -> part)
        .toList();
  }

  @Override
  protected Result run() {
    Suite suite =
        SUITES.stream()
            .filter(known -> known.name().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    new BadInputException(
                        "Unknown suite '%s'; choose one of %s."
                            .formatted(name, Text.of(SUITES.stream().map(Suite::name).toList()))));
    settings().requireKnown(knownSettings());
    Settings given = folder == null ? settings() : settings().with(Bench.FOLDER, folder.toString());
    Bench bench = new Bench(given.resolve(knownSettings()), plugins(), monitor());
    new OutputFile(out)
        .requireWritable()
        .replacingOnly("a page", file -> file.toString().matches("(?i).*\\.html?"));
    Result result = new Result().put("backend", Lcd.backend()).put("page", out);
    Page page = new Page("LCD benchmark: " + name);
    suite.run(bench, result, page);
    page.write(out);
    return result;
  }
}
