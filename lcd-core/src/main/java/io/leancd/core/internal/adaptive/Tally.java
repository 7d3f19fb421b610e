package io.leancd.core.internal.adaptive;

import io.leancd.api.spi.CostModel.Costs;
import io.leancd.api.spi.Projection;
import io.leancd.api.spi.RoundedWeights;
import io.leancd.api.spi.Work;
import io.leancd.api.spi.Work.Count;
import io.leancd.api.spi.Workload;

/** What one block did in one direction since the last choice, and what that would cost others. */
final class Tally {
  private final Projection projection;
  private final Workload binary;
  private final Workload real;
  private Work before = new Work();
  private Work recent = new Work();
  private long version;
  private long updates;
  private double decided;

  Tally(Projection projection) {
    RoundedWeights weights = projection.weights();
    this.projection = projection;
    binary = new Workload(weights.inputs(), weights.outputs());
    real = new Workload(weights.inputs(), weights.outputs()).fromReal();
    version = weights.version();
  }

  /** Takes the counts since the last call, and returns whether there were any steps. */
  boolean advance() {
    recent = projection.work().since(before);
    before = new Work().add(projection.work());
    updates = projection.weights().version() - version;
    version += updates;
    if (recent.get(Count.BOUNDED) > 0) {
      decided = recent.share(Count.DECIDED, Count.BOUNDED);
    }
    return recent.get(Count.STEPS) > 0;
  }

  /** The cost of the recent steps, with bounds as good as last seen. */
  double cost(Candidate candidate, Costs costs) {
    long exact = recent.get(Count.EXACT_STEPS);
    long deciding = recent.get(Count.STEPS) - exact;
    long fromReal = recent.get(Count.REAL_STEPS);
    // Where both kinds of states occur, the real ones are data, whose inputs are needed exactly.
    long exactFromReal = Math.min(exact, fromReal);
    long decidingFromReal = fromReal - exactFromReal;

    double preparations = (double) updates / Math.max(1, deciding);
    double ones = (double) recent.get(Count.ONES) / Math.max(1, exact + deciding - fromReal);
    double flips =
        binary.inputs()
            * (recent.get(Count.COMPARED) == 0 ? 1 : recent.share(Count.FLIPS, Count.COMPARED));
    binary
        .fromBinary(Math.min(flips, Math.min(ones, binary.inputs() - ones)), flips, 1 - decided)
        .withBounds(decided, preparations);
    real.withBounds(decided, preparations);

    return exactFromReal * candidate.exactCost(costs, real)
        + (exact - exactFromReal) * candidate.exactCost(costs, binary)
        + decidingFromReal * candidate.decidingCost(costs, real)
        + (deciding - decidingFromReal) * candidate.decidingCost(costs, binary);
  }
}
