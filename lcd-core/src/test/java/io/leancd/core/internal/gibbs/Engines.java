package io.leancd.core.internal.gibbs;

import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.spi.GradientTrainer;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.RoundedWeights;
import io.leancd.api.spi.States;
import io.leancd.core.internal.gradient.LayerPhases;
import io.leancd.core.internal.gradient.Phases;
import io.leancd.core.internal.plan.RunSettings;
import io.leancd.core.internal.plan.StagePlan;
import io.leancd.core.internal.rows.Batch;
import io.leancd.core.internal.rows.DataFeed;
import io.leancd.core.internal.rows.Epochs;
import io.leancd.core.internal.rows.Feed;
import io.leancd.core.internal.rows.UnitMeans;
import io.leancd.core.internal.threads.ThreadTeam;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Machines and states for the engine's tests. */
public final class Engines {
  private Engines() {}

  public static MachineFactory plain() {
    return MachineFactory.of(Settings.defaults().with("sampler", "plain"), Plugins.installed());
  }

  /** The plan of an RBM of this shape. */
  public static StagePlan plan(Rbm rbm, Settings settings) {
    return StagePlan.of(
        RunSettings.onlyLayer(), settings.with("hidden", rbm.hiddenSize()), rbm.visible(), false);
  }

  /** The phases of a trainer on a model that does not move. */
  public static Phases phases(GradientTrainer trainer, Settings settings, Rbm rbm, Feed feed) {
    return new LayerPhases(
        trainer,
        plan(rbm, settings),
        feed,
        new Epochs(feed, 100, true, 0),
        new UnitMeans(feed.means()),
        List.of(),
        List.of(machine(rbm)),
        plain(),
        new ThreadTeam(1));
  }

  public static Machine machine(Rbm rbm) {
    return plain().on(Parameters.of(rbm));
  }

  /** The rows as the engine would read them: bits if they are binary. */
  public static States states(float[]... rows) {
    DataSet data = DataSet.of(rows);
    return new DataFeed(data)
        .open(rows.length)
        .read(new Batch(data, IntStream.range(0, rows.length).toArray(), 0), 0, rows.length);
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
