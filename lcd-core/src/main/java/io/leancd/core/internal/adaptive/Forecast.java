package io.leancd.core.internal.adaptive;

import io.leancd.api.spi.CostModel.Costs;
import io.leancd.api.spi.Guard;
import io.leancd.api.spi.HalfStep;
import io.leancd.api.spi.PluginContext;
import io.leancd.api.spi.Projection;
import io.leancd.api.spi.Sampler;
import io.leancd.api.spi.Sampling;
import io.leancd.core.internal.gibbs.GuardedSampling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;

/** Hands the work to the candidate that would have done the recent steps most cheaply. */
final class Forecast implements Sampling {
  /** Reviews between choices double up to this, so that choosing costs a tiny model nothing. */
  private static final int LONGEST_WAIT = 128;

  /**
   * Bounds can stop paying within a few updates, and then cost several times what the others do.
   */
  private static final int LONGEST_WAIT_WITH_BOUNDS = 4;

  private final Map<Candidate, Sampler> samplers;
  private final PluginContext context;
  private final Costs costs;
  private final List<Tally> tallies = new ArrayList<>();
  private final Handover handover;
  private Candidate current;
  private long reviews;
  private long nextChoice;
  private int wait = 1;

  /** Starts with the last of the samplers, which are in the order of {@link Candidate}. */
  Forecast(SortedMap<Candidate, Sampler> samplers, PluginContext context) {
    this.samplers = samplers;
    this.context = context;
    costs = Guard.costs(context);
    current = samplers.lastKey();
    handover = new Handover(start(current));
  }

  private Sampling start(Candidate candidate) {
    return new GuardedSampling(Objects.requireNonNull(samplers.get(candidate)), context);
  }

  @Override
  public HalfStep open(Projection projection) {
    tallies.add(new Tally(projection));
    return handover.open(projection);
  }

  @Override
  public void review() {
    if (reviews++ >= nextChoice && advance()) {
      Candidate next = cheapest();
      if (next == current) {
        wait = Math.min(current.usesBounds() ? LONGEST_WAIT_WITH_BOUNDS : LONGEST_WAIT, 2 * wait);
      } else {
        current = next;
        wait = 1;
        handover.to(start(next));
      }
      nextChoice = reviews - 1 + wait;
    }
    handover.current().review();
  }

  private boolean advance() {
    boolean worked = false;
    for (Tally tally : tallies) {
      worked |= tally.advance();
    }
    return worked;
  }

  private Candidate cheapest() {
    Candidate best = current;
    double least = Double.POSITIVE_INFINITY;
    for (Candidate candidate : samplers.keySet()) {
      double cost = 0;
      for (Tally tally : tallies) {
        cost += tally.cost(candidate, costs);
      }
      if (cost < least) {
        best = candidate;
        least = cost;
      }
    }
    return best;
  }

  @Override
  public Optional<String> delegate() {
    return Optional.of(current.samplerName());
  }
}
