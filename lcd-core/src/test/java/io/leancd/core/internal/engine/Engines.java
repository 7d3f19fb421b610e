package io.leancd.core.internal.engine;

import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.RoundedWeights;
import io.leancd.api.spi.States;
import io.leancd.core.internal.train.Batch;
import io.leancd.core.internal.train.DataFeed;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Machines and states for the engine's tests. */
public final class Engines {
  private Engines() {}

  public static EngineContext context(Settings settings) {
    return new EngineContext(settings.with("sampler", "plain"), Plugins.installed());
  }

  public static Machine machine(Rbm rbm) {
    return context(Settings.defaults()).machine(Parameters.of(rbm));
  }

  /** The rows as the engine would read them: bits if they are binary. */
  public static States states(float[]... rows) {
    return new DataFeed(DataSet.of(rows))
        .open(rows.length)
        .read(
            new Batch(IntStream.range(0, rows.length).toArray(), 0, rows.length, 0),
            0,
            rows.length);
  }

  public static float[] row(States states, int chain) {
    if (states.isReal()) {
      return Arrays.copyOf(states.values()[chain], states.units());
    }
    float[] row = new float[states.units()];
    Bits.unpack(states.bits()[chain], row.length, row);
    return row;
  }

  /** The model that samplers read. */
  public static Rbm rounded(Rbm rbm) {
    RoundedWeights rounded = new Weights(Parameters.of(rbm)).up();
    float[][] weights = rbm.weights();
    int[] quanta = new int[rbm.hiddenSize()];
    for (int i = 0; i < weights.length; i++) {
      rounded.copyRow(i, quanta);
      for (int j = 0; j < quanta.length; j++) {
        weights[i][j] = rounded.input(quanta[j]);
      }
    }
    return new Rbm(rbm.visible(), weights, rbm.visibleBias(), rbm.hiddenBias());
  }
}
