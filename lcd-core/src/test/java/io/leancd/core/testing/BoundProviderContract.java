package io.leancd.core.testing;

import static org.assertj.core.api.Assertions.fail;

import io.leancd.api.spi.BoundProvider;
import io.leancd.api.spi.States;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The tests that every {@link BoundProvider} must pass. */
public abstract class BoundProviderContract extends PluginContract<BoundProvider> {
  protected BoundProviderContract() {
    super(BoundProvider.class);
  }

  /** With zero, tiny, all-positive, all-negative and huge weights, also after they change. */
  @Test
  public void boundsContainTheInput() {
    Trial.all()
        .forEach(
            trial -> {
              BoundProvider.Bounds bounds = plugin().start(trial.weights, settings());
              for (int update = 0; update < 3; update++) {
                bounds.prepare();
                check(trial, bounds, trial.states(false));
                if (plugin().boundsRealStates()) {
                  check(trial, bounds, trial.states(true));
                }
                trial.update();
              }
            });
  }

  /** All chains at once, as the engine's threads would ask. */
  private static void check(Trial trial, BoundProvider.Bounds bounds, States states) {
    IntStream.range(0, states.chains())
        .parallel()
        .boxed()
        .flatMap(chain -> faults(trial, bounds, states, chain))
        .findFirst()
        .ifPresent(fault -> fail(fault));
  }

  private static Stream<String> faults(
      Trial trial, BoundProvider.Bounds bounds, States states, int chain) {
    float[] inputs = trial.inputs(states, chain);
    float[] lower = new float[States.padded(inputs.length)];
    Arrays.fill(lower, Float.NaN);
    float[] upper = lower.clone();
    bounds.bound(states, chain, lower, upper);
    return IntStream.range(0, inputs.length)
        .filter(j -> !(lower[j] <= inputs[j] && inputs[j] <= upper[j]))
        .mapToObj(
            j ->
                "With %s, the input %s of unit %d in chain %d is outside its bounds, %s to %s"
                    .formatted(trial, inputs[j], j, chain, lower[j], upper[j]));
  }
}
