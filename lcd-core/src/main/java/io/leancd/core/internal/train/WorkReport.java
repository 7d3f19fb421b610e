package io.leancd.core.internal.train;

import io.leancd.api.Metrics;
import io.leancd.api.spi.Sampler;
import io.leancd.api.spi.Work;
import io.leancd.api.spi.Work.Count;
import io.leancd.core.internal.gibbs.Machine;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Turns the running counts of some machines, bottom first, into the figures of each epoch. */
public final class WorkReport {
  private final List<Machine> machines;
  private final String sampler;
  private Work upwardBefore = new Work();
  private Work downwardBefore = new Work();

  @Inject
  public WorkReport(Sampler sampler, List<Machine> machines) {
    this.machines = machines;
    this.sampler = sampler.name();
  }

  void report(Map<String, Object> figures) {
    Work upwardNow = total(Machine::upwardWork);
    Work downwardNow = total(Machine::downwardWork);
    Work upward = upwardNow.since(upwardBefore);
    Work downward = downwardNow.since(downwardBefore);
    upwardBefore = upwardNow;
    downwardBefore = downwardNow;
    Work both = new Work().add(upward).add(downward);
    figures.put(Metrics.SAMPLER, machines.get(0).sampling().delegate().orElse(sampler));
    figures.put(Metrics.DECIDED_BY_BOUNDS, both.share(Count.DECIDED, Count.OUTPUTS));
    putFlips(figures, Metrics.FLIPPED_VISIBLE, upward);
    putFlips(figures, Metrics.FLIPPED_HIDDEN, downward);
    figures.put(Metrics.MULTIPLY_ADDS, both.get(Count.MULTIPLY_ADDS));
    figures.put(
        Metrics.MULTIPLY_ADDS_AVOIDED,
        both.get(Count.DENSE_MULTIPLY_ADDS) - both.get(Count.MULTIPLY_ADDS));
    figures.put(
        Metrics.MAX_WEIGHT,
        machines.stream().mapToDouble(machine -> machine.weights().largest()).max().orElseThrow());
  }

  /** Real states have no flips, and CD-1 samples each chain's hidden layer only once. */
  private static void putFlips(Map<String, Object> figures, String name, Work work) {
    if (work.get(Count.COMPARED) > 0) {
      figures.put(name, work.share(Count.FLIPS, Count.COMPARED));
    }
  }

  private Work total(Function<Machine, Work> direction) {
    Work total = new Work();
    machines.forEach(machine -> total.add(direction.apply(machine)));
    return total;
  }
}
