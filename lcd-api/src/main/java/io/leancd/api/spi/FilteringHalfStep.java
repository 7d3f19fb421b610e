package io.leancd.api.spi;

import io.leancd.api.Bits;
import io.leancd.api.spi.Work.Count;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The bound filter (section 3.1 of the paper): a unit is on if its lower bound exceeds its
 * threshold, off if its upper bound does not, and otherwise open. A subclass says how the open
 * units of binary states are summed.
 */
public abstract class FilteringHalfStep extends SummingHalfStep {
  private final Projection projection;
  private final SharedBounds.Direction ofBinary;
  private final Optional<SharedBounds.Direction> ofReal;
  private final float[] lower;
  private final float[] upper;
  private final long[][] open;
  private final long[] exceeding;
  private float @Nullable [][] keptThresholds;
  private double lastDecided = Double.NaN;

  // How many chains' steps share one preparation of the bounds.
  private long version;
  private long sinceUpdate;
  private long inLastUpdate;

  protected FilteringHalfStep(Projection projection, SharedBounds bounds) {
    super(projection);
    RoundedWeights weights = projection.weights();
    this.projection = projection;
    ofBinary = bounds.ofBinary(weights);
    ofReal = bounds.ofReal(weights);
    lower = new float[States.padded(weights.outputs())];
    upper = new float[lower.length];
    exceeding = new long[Bits.words(weights.outputs())];
    open = new long[projection.capacity()][exceeding.length];
  }

  /** Makes at least the open outputs' sums those of the states, in the one matrix of sums. */
  protected abstract void sumOpen(States states, long[][] open, int[][] sums);

  /** Whether to try bounds on this step, or else to find every input. */
  protected boolean triesBounds(States states, Thresholds thresholds) {
    return true;
  }

  /** The share of the outputs that bounds decided when they were last tried; NaN until then. */
  protected final double lastDecided() {
    return lastDecided;
  }

  /** One chain's share of {@link BoundProvider.Bounds#prepare}, as {@link Workload} takes it. */
  protected final double shareOfPreparation() {
    return 1.0 / Math.max(1, Math.max(sinceUpdate, inLastUpdate));
  }

  @Override
  public final void decide(States states, Thresholds thresholds, long[][] on) {
    if (version != projection.weights().version()) {
      version = projection.weights().version();
      inLastUpdate = sinceUpdate;
      sinceUpdate = 0;
    }
    sinceUpdate += states.chains();
    if (states.chains() == 0
        || (states.isReal() && ofReal.isEmpty())
        || !triesBounds(states, thresholds)) {
      super.decide(states, thresholds, on);
      return;
    }
    if (keptThresholds == null) {
      keptThresholds = projection.newInputs();
    }
    filter(states, thresholds, keptThresholds, on);
    if (states.isReal()) {
      projection.product(states, open, products());
    } else {
      sumOpen(states, open, sums());
    }
    for (int chain = 0; chain < states.chains(); chain++) {
      if (states.isReal()) {
        projection.exceed(products()[chain], keptThresholds[chain], exceeding);
      } else {
        projection.exceed(sums()[chain], keptThresholds[chain], exceeding);
      }
      for (int word = 0; word < exceeding.length; word++) {
        on[chain][word] |= exceeding[word] & open[chain][word];
      }
    }
  }

  private void filter(States states, Thresholds thresholds, float[][] kept, long[][] on) {
    SharedBounds.Direction direction = states.isReal() ? ofReal.orElseThrow() : ofBinary;
    BoundProvider.Bounds bounds = direction.prepared();
    long undecided = 0;
    for (int chain = 0; chain < states.chains(); chain++) {
      try {
        bounds.bound(states, chain, lower, upper);
      } catch (RuntimeException | Error thrown) {
        throw direction.guard().blame(thrown);
      }
      System.arraycopy(thresholds.of(chain), 0, kept[chain], 0, lower.length);
      projection.exceed(lower, kept[chain], on[chain]);
      projection.exceed(upper, kept[chain], open[chain]);
      for (int word = 0; word < exceeding.length; word++) {
        open[chain][word] &= ~on[chain][word];
      }
      undecided += Bits.count(open[chain]);
    }
    long bounded = (long) states.chains() * projection.weights().outputs();
    projection.work().add(Count.BOUNDED, bounded);
    projection.work().add(Count.DECIDED, bounded - undecided);
    lastDecided = 1 - (double) undecided / bounded;
  }
}
