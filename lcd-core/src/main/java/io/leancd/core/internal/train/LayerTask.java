package io.leancd.core.internal.train;

import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.core.internal.engine.Address;
import io.leancd.core.internal.engine.EngineContext;
import io.leancd.core.internal.engine.Machine;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.engine.Purpose;
import io.leancd.core.internal.engine.Workers;

/**
 * One RBM to train, or the bottom of a deep machine in joint training.
 *
 * @param context the settings of this layer
 * @param layer its place in a stack, from 0; joint training comes after the top layer
 * @param upwardGain a factor on the hidden input: 2 at the bottom of a deep Boltzmann machine
 * @param downwardGain a factor on the visible input: 2 at the top of one
 */
public record LayerTask(
    EngineContext context,
    Workers workers,
    Feed feed,
    Units visible,
    int hidden,
    int layer,
    float upwardGain,
    float downwardGain) {
  public Settings settings() {
    return context.settings();
  }

  /** The address of this layer's draws for one purpose. */
  public long address(Purpose purpose) {
    return Address.of(settings().get(TrainingSettings.SEED), purpose, layer);
  }

  /** The rows in a full batch. */
  public int batchSize() {
    return Math.min(settings().get(TrainingSettings.BATCH), feed.epochRows());
  }

  /** A machine on the given parameters, with this layer's sampler and gains. */
  public Machine machine(Parameters parameters) {
    return context.machine(parameters).amplified(upwardGain, downwardGain);
  }

  SampleStatistics statistics(boolean real, int capacity) {
    return SampleStatistics.of(real, capacity, visible.size(), hidden);
  }
}
