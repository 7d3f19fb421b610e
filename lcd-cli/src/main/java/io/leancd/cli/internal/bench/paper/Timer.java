package io.leancd.cli.internal.bench.paper;

import io.leancd.api.Settings;
import io.leancd.cli.internal.bench.paper.Setup.Length;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Times some ways of sampling against {@code plain} on one setup. */
final class Timer {
  /** Long enough that refilling the caches counts for little, short beside a machine's drift. */
  private static final double TURN_SECONDS = 0.08;

  private static final double PILOT_SECONDS = 0.03;

  private final Setup setup;
  private final List<Settings> ways;
  private final double updatesPerSecond;

  /** Finds the pace of {@code plain}, by runs that double in length. */
  Timer(Setup setup, List<Settings> others) {
    this.setup = setup;
    ways = Stream.concat(Stream.of(sampler("plain")), others.stream()).toList();
    Timed pilot;
    double updates = 2;
    do {
      updates *= 2;
      pilot =
          relay(Long.MAX_VALUE)
              .run(setup.training(setup.cutTo(updates)), ways.subList(0, 1))
              .get(0);
    } while (pilot.total(Timed.SECONDS) < PILOT_SECONDS && pilot.updates() > updates / 2);
    updatesPerSecond = pilot.updates() / pilot.total(Timed.SECONDS);
  }

  static Settings sampler(String name) {
    return Settings.of(Map.of("sampler", name));
  }

  /** The sampler {@code bound} as the paper counts it, which uses bounds that lose time too. */
  static Settings boundByOperations() {
    return sampler("bound").with("cost-model", "paper");
  }

  /** The paper's run, cut so that {@code plain} takes at most about this long. */
  Length lasting(double seconds) {
    return setup.cutTo(seconds * updatesPerSecond);
  }

  /** The run of {@code plain}, and then those of the other ways. */
  List<Timed> run(Length length) {
    return relay((long) Math.ceil(TURN_SECONDS * updatesPerSecond))
        .run(setup.training(length), ways);
  }

  /** Runs every way briefly, so that no timing includes the compiler's work. */
  static void warmUp(Setup setup, List<Settings> others, double seconds) {
    // The pace of cold code is no guide, so the second round finds it anew.
    for (int round = 0; round < 2; round++) {
      Timer timer = new Timer(setup, others);
      timer.run(timer.lasting(seconds));
    }
  }

  private Relay relay(long turn) {
    return new Relay(turn, setup.bench().monitor());
  }
}
