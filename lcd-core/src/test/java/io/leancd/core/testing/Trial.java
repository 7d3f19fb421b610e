package io.leancd.core.testing;

import io.leancd.api.Bits;
import io.leancd.api.HiddenType;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.gibbs.Weights;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** One awkward weight matrix, with awkward states and their true inputs. */
final class Trial {
  static final int CHAINS = 9;

  private static final Map<String, ToDoubleFunction<Random>> KINDS =
      new TreeMap<>(
          Map.of(
              "zero", random -> 0,
              "tiny", random -> 1e-11 * random.nextGaussian(),
              "small", random -> 0.001 * random.nextGaussian(),
              "positive", random -> 1 + random.nextDouble(),
              "negative", random -> -1 - random.nextDouble(),
              "equal", random -> 0.7,
              "sparse", random -> random.nextInt(8) == 0 ? random.nextGaussian() : 0,
              "huge", random -> 1e30 * random.nextGaussian()));

  private final Random random = new Random(1);
  private final String kind;
  private final Parameters master;
  private final Weights rounded;
  final Weights.Direction weights;

  private Trial(String kind, int visible, int hidden, boolean upward) {
    this.kind = kind;
    master = new Parameters(Units.binary(visible), HiddenType.BINARY, hidden);
    rounded = new Weights(master);
    weights = upward ? rounded.up() : rounded.down();
    update();
  }

  static Stream<Trial> all() {
    return KINDS.keySet().stream()
        .flatMap(
            kind ->
                Stream.of(
                    new Trial(kind, 1, 1, true),
                    new Trial(kind, 7, 65, true),
                    new Trial(kind, 7, 65, false),
                    new Trial(kind, 161, 200, true)));
  }

  /** Draws new weights of the same kind. */
  void update() {
    for (float[] row : master.weights()) {
      for (int j = 0; j < master.hiddenSize(); j++) {
        row[j] = (float) KINDS.get(kind).applyAsDouble(random);
      }
    }
    rounded.roundAll();
  }

  /** From all off to all on, or real states from 1e-30 to 1e5 in size. */
  States states(boolean real) {
    int units = weights.inputs();
    States states = real ? States.real(CHAINS, units) : States.binary(CHAINS, units);
    double[] sizes = {0, 1e-30, 1e-6, 0.01, 1, 1, 1, 30, 1e5};
    for (int chain = 0; chain < CHAINS; chain++) {
      for (int unit = 0; unit < units; unit++) {
        if (real) {
          states.values()[chain][unit] = (float) (sizes[chain] * random.nextGaussian());
        } else if (random.nextInt(CHAINS - 1) < chain) {
          Bits.set(states.bits()[chain], unit);
        }
      }
    }
    return states;
  }

  /** Flips one unit of each chain. */
  void nudge(States states) {
    for (long[] bits : states.bits()) {
      int unit = random.nextInt(states.units());
      bits[unit / Long.SIZE] ^= 1L << unit;
    }
  }

  /** The inputs by their definition, without the engine's kernels. */
  float[] inputs(States states, int chain) {
    float[] products = new float[weights.outputs()];
    int[] sums = new int[weights.outputs()];
    int[] row = new int[weights.outputs()];
    for (int i = 0; i < weights.inputs(); i++) {
      weights.copyRow(i, row);
      for (int j = 0; j < row.length; j++) {
        if (states.isReal()) {
          products[j] += weights.input(row[j]) * states.values()[chain][i];
        } else {
          sums[j] += Bits.get(states.bits()[chain], i) ? row[j] : 0;
          products[j] = weights.input(sums[j]);
        }
      }
    }
    return products;
  }

  @Override
  public String toString() {
    return "%s weights, %d inputs x %d outputs"
        .formatted(kind, weights.inputs(), weights.outputs());
  }
}
