package io.leancd.api.spi;

import org.jspecify.annotations.Nullable;

/**
 * A half step that finds every input. A subclass says how binary states are summed; real states
 * take the dense product.
 */
public abstract class SummingHalfStep implements HalfStep {
  private final Projection projection;
  // Made on first use: a block seldom meets both kinds of states.
  private int @Nullable [][] sums;
  private float @Nullable [][] products;

  protected SummingHalfStep(Projection projection) {
    this.projection = projection;
  }

  /** Makes the sums those of the states. It is always given the same matrix, as it last left it. */
  protected abstract void sum(States states, int[][] sums);

  @Override
  public void decide(States states, Thresholds thresholds, long[][] on) {
    if (states.isReal()) {
      projection.product(states, products());
      for (int chain = 0; chain < states.chains(); chain++) {
        projection.exceed(products()[chain], thresholds.of(chain), on[chain]);
      }
    } else {
      int[][] exact = sumsOf(states);
      for (int chain = 0; chain < states.chains(); chain++) {
        projection.exceed(exact[chain], thresholds.of(chain), on[chain]);
      }
    }
  }

  @Override
  public final void inputs(States states, float[][] inputs) {
    if (states.isReal()) {
      projection.product(states, inputs);
    } else {
      int[][] exact = sumsOf(states);
      for (int chain = 0; chain < states.chains(); chain++) {
        projection.toInputs(exact[chain], inputs[chain]);
      }
    }
  }

  private int[][] sumsOf(States states) {
    sum(states, sums());
    return sums();
  }

  final float[][] products() {
    if (products == null) {
      products = projection.newInputs();
    }
    return products;
  }

  final int[][] sums() {
    if (sums == null) {
      sums = projection.newSums();
    }
    return sums;
  }
}
