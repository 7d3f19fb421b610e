package io.leancd.cli.internal.bench.paper;

import io.leancd.api.DataSet;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.cli.internal.bench.Bench;
import io.leancd.core.Training;
import io.leancd.datasets.DataSettings;
import java.util.Map;
import java.util.stream.IntStream;

/** An experiment with its data, to be trained by the paper's plain gradient ascent. */
record Setup(Experiment experiment, DataSet data, Settings settings, Bench bench) {
  /** How long a run is. */
  record Length(int rows, int epochs) {}

  static Setup load(Experiment experiment, Bench bench) {
    Settings settings =
        Settings.of(
                Map.of(
                    "visible",
                    experiment.gaussian() ? "gaussian" : "binary",
                    "sigma",
                    1,
                    "hidden",
                    experiment.hidden(),
                    "batch",
                    experiment.batch(),
                    "rate",
                    experiment.gaussian() ? 0.0005 : 0.01,
                    "step-size",
                    "constant",
                    "optimizer",
                    "sgd",
                    "momentum",
                    0,
                    "centering",
                    false,
                    "monitor.rows",
                    0))
            .overriddenBy(bench.settings().filter(TrainingSettings.THREADS.key()::equals));
    Settings reading = settings.with(DataSettings.PATH, experiment.set());
    DataSet data =
        bench.load(experiment.gaussian() ? reading.with(DataSettings.SCALE, true) : reading);
    return new Setup(experiment, data, settings, bench);
  }

  Setup by(String trainer, int k) {
    return with("trainer", trainer).with("k", k);
  }

  Setup with(String key, Object value) {
    return new Setup(experiment, data, settings.with(key, value), bench);
  }

  /** The paper's run, cut to at most so many updates: first in epochs, and then in rows. */
  Length cutTo(double updates) {
    int rows = Math.min(experiment.rows(), data.rows());
    double epochs = updates / Math.ceil((double) rows / experiment.batch());
    return epochs < 1
        ? new Length(Math.min(rows, Math.max(1, (int) updates) * experiment.batch()), 1)
        : new Length(rows, (int) Math.min(experiment.epochs(), epochs));
  }

  Training training(Length length) {
    return Training.on(
            data.select(IntStream.range(0, Math.min(length.rows(), data.rows())).toArray()))
        .plugins(bench.plugins())
        .settings(settings)
        .set("epochs", length.epochs());
  }
}
