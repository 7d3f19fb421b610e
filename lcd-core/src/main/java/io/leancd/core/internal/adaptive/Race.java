package io.leancd.core.internal.adaptive;

import io.leancd.api.spi.HalfStep;
import io.leancd.api.spi.Projection;
import io.leancd.api.spi.Sampling;
import io.leancd.api.spi.Work;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/**
 * Chooses by the clock among samplers that no cost model knows. In a heat each runs for a few
 * reviews; the one with the fastest review goes on until the next heat, which is ever further off.
 */
final class Race implements Sampling {
  private static final int TURN = 8;
  private static final int BACK_OFF = 4;

  /** A sampler at work, with its name. */
  record Runner(String name, Sampling sampling) {}

  private final List<Runner> runners;
  private final LongSupplier clock;
  private final List<Work> counts = new ArrayList<>();
  private final Handover handover;

  /** The least nanoseconds for each dense multiply-add in this heat: noise only ever adds. */
  private final double[] pace;

  private int current;
  private long reviews;
  private long heatStart;
  private long lastTime;
  private long lastWork;

  Race(List<Runner> runners, LongSupplier clock) {
    this.runners = runners;
    this.clock = clock;
    handover = new Handover(runners.get(0).sampling());
    pace = new double[runners.size()];
  }

  @Override
  public HalfStep open(Projection projection) {
    counts.add(projection.work());
    return handover.open(projection);
  }

  @Override
  public void review() {
    long work = counts.stream().mapToLong(block -> block.get(Work.Count.DENSE_MULTIPLY_ADDS)).sum();
    if (work > lastWork) {
      pace[current] =
          Math.min(pace[current], (double) (clock.getAsLong() - lastTime) / (work - lastWork));
    }
    long intoHeat = reviews++ - heatStart;
    if (intoHeat == 0) {
      Arrays.fill(pace, Double.POSITIVE_INFINITY);
    }
    if (intoHeat == (long) TURN * runners.size()) {
      handTo(IntStream.range(0, pace.length).reduce(0, (a, b) -> pace[b] < pace[a] ? b : a));
      heatStart = BACK_OFF * reviews;
    } else if (intoHeat >= 0) {
      handTo((int) (intoHeat / TURN));
    }
    handover.current().review();
    lastWork = work;
    lastTime = clock.getAsLong();
  }

  private void handTo(int runner) {
    if (runner != current) {
      current = runner;
      handover.to(runners.get(runner).sampling());
    }
  }

  @Override
  public Optional<String> delegate() {
    return handover.current().delegate().or(() -> Optional.of(runners.get(current).name()));
  }
}
