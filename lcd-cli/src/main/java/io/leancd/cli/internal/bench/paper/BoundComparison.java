package io.leancd.cli.internal.bench.paper;

import io.leancd.api.Settings;
import io.leancd.api.spi.BoundProvider;
import io.leancd.cli.internal.Result;
import io.leancd.cli.internal.bench.Bench;
import io.leancd.cli.internal.bench.paper.Setup.Length;
import io.leancd.cli.internal.page.Page;
import java.util.List;
import java.util.stream.Stream;

/** Every installed bound, over the first updates of CD-10 on MNIST, where bounds do best. */
final class BoundComparison {
  private static final Length LENGTH = new Length(1000, 5);

  private final Rows rows = new Rows();

  BoundComparison(Setup mnist) {
    Bench bench = mnist.bench();
    bench.monitor().note("Comparing the bounds.");
    List<String> names =
        bench.plugins().all(BoundProvider.class).stream().map(BoundProvider::name).toList();
    List<Settings> ways =
        Stream.of(Timer.sampler("bound"), Timer.boundByOperations())
            .flatMap(way -> names.stream().map(name -> way.with("bound", name)))
            .toList();
    for (double deviation : new double[] {0.001, 0.01}) {
      Setup setup = mnist.by("cd", 10).with("init.deviation", deviation);
      Timer.warmUp(setup, ways, PaperSettings.warmUpSeconds(bench));
      List<Timed> runs = new Timer(setup, ways).run(LENGTH);
      for (int way = 0; way < names.size(); way++) {
        Timed run = runs.get(way + 1);
        double[] decided = runs.get(names.size() + way + 1).each(Timed.DECIDED);
        rows.add("%s, deviation %s".formatted(names.get(way), deviation))
            .put("decided_first_epoch", decided[0])
            .put("decided_last_epoch", decided[decided.length - 1])
            .put("speed_up", run.gain(Timed.SECONDS, runs.get(0)))
            .put("operations", run.gain(Timed.OPERATIONS, runs.get(0)));
      }
    }
  }

  void report(Result result, Page page) {
    rows.report(
        "bounds",
        "The bounds, over %s epochs of CD-10 on %s rows of MNIST"
            .formatted(LENGTH.epochs(), LENGTH.rows()),
        result,
        page);
  }
}
