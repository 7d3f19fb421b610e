package io.leancd.api.spi;

import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The bounds that the settings name, for all {@link FilteringHalfStep}s of one {@link Sampling}.
 * They are prepared when first needed after the weights change. Real states that the named provider
 * cannot bound go to {@code triangle}.
 */
public final class SharedBounds {
  private final Settings settings;
  private final BoundProvider forBinary;
  private final Optional<BoundProvider> forReal;
  private final Map<RoundedWeights, Direction> binary = new HashMap<>();
  private final Map<RoundedWeights, Direction> real = new HashMap<>();

  public SharedBounds(PluginContext context) {
    settings = context.settings();
    forBinary = context.plugins().named(BoundProvider.class, settings.get(TrainingSettings.BOUND));
    forReal =
        new Guard(BoundProvider.class, forBinary).get(forBinary::boundsRealStates)
            ? Optional.of(forBinary)
            : context.plugins().find(BoundProvider.class, "triangle");
  }

  Direction ofBinary(RoundedWeights weights) {
    return binary.computeIfAbsent(weights, unused -> new Direction(forBinary, weights));
  }

  Optional<Direction> ofReal(RoundedWeights weights) {
    return forReal.map(
        provider -> real.computeIfAbsent(weights, unused -> new Direction(provider, weights)));
  }

  final class Direction {
    private final BoundProvider provider;
    private final Guard guard;
    private final RoundedWeights weights;
    private BoundProvider.@Nullable Bounds bounds;
    private long version = -1;

    private Direction(BoundProvider provider, RoundedWeights weights) {
      this.provider = provider;
      this.guard = new Guard(BoundProvider.class, provider);
      this.weights = weights;
    }

    Guard guard() {
      return guard;
    }

    /** The first block to ask prepares, and the others wait for it. */
    synchronized BoundProvider.Bounds prepared() {
      try {
        if (bounds == null) {
          bounds = provider.start(weights, settings);
        }
        if (version != weights.version()) {
          bounds.prepare();
          version = weights.version();
        }
        return bounds;
      } catch (RuntimeException | Error thrown) {
        throw guard.blame(thrown);
      }
    }
  }
}
