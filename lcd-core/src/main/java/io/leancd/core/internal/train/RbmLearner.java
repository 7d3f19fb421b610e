package io.leancd.core.internal.train;

import io.leancd.api.Settings;
import io.leancd.core.internal.engine.Address;
import io.leancd.core.internal.engine.EngineContext;
import io.leancd.core.internal.engine.Layer;
import io.leancd.core.internal.engine.Machine;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.engine.Purpose;
import io.leancd.core.internal.io.Snapshot;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.likelihood.RbmDensity;
import io.leancd.core.internal.likelihood.Reconstruction;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The training of one RBM: estimate the gradient, choose a rate, move. */
final class RbmLearner implements Measurable {
  private final LayerTask task;
  private final Machine machine;
  private final GradientEstimator estimator;
  private final Updater updater;
  private final RateChooser rates;
  private final WorkReport work;
  private @Nullable SlopeProbe probe;

  /** The update whose direction the probe holds. */
  private long directed = -1;

  RbmLearner(LayerTask task, RbmTrainer trainer) {
    double[] means = task.feed().means();
    this.task = task;
    this.machine = task.machine(initialParameters(task, means));
    this.estimator = trainer.estimator(task, machine);
    this.updater = new Updater(task.settings(), machine, means, task.workers());
    this.rates = new RateChooser(task.context(), task.visible(), task.feed().epochRows());
    this.work = new WorkReport(task.settings(), List.of(machine));
  }

  private static Parameters initialParameters(LayerTask task, double[] means) {
    Settings settings = task.settings();
    Parameters parameters = new Parameters(task.visible(), task.hidden());
    float deviation = settings.get(GradientSettings.INIT_DEVIATION).floatValue();
    long address = task.address(Purpose.INITIAL_WEIGHTS);
    float[] normals = new float[parameters.hiddenBias().length];
    for (int unit = 0; unit < means.length; unit++) {
      float[] row = parameters.weights()[unit];
      Address.normals(Address.with(address, unit), normals);
      Kernels.FLOATS.multiplyAdd(deviation, normals, row, row, row.length);
      Arrays.fill(row, task.hidden(), row.length, 0);
    }
    if (settings.get(GradientSettings.BIASES)
        && settings.get(GradientSettings.INIT_VISIBLE_BIAS).equals("data")) {
      Layer.of(task.visible()).biasFor(means, task.feed().epochRows(), parameters.visibleBias());
    }
    return parameters;
  }

  @Override
  public void update(Batch batch, long horizon) {
    task.feed().review();
    machine.sampling().review();
    estimator.estimate(batch);
    // On the direction's own rows even pure noise has a slope, and a search would fit that noise.
    float rate =
        rates.rate(
            batch.update(),
            horizon,
            probed -> probeFor(batch).at((float) probed, batch.following()));
    if (directed == batch.update()) {
      updater.move(probeFor(batch).direction(), batch.update(), rate);
    } else {
      updater.update(estimator.data(), estimator.model(), batch.update(), rate);
    }
  }

  /** Only a policy that asks for slopes pays for a stored direction and a second machine. */
  private SlopeProbe probeFor(Batch batch) {
    if (probe == null) {
      probe = new SlopeProbe(task, machine.parameters());
    }
    if (directed != batch.update()) {
      updater.direct(estimator.data(), estimator.model(), batch.update(), probe.direction());
      probe.directionChanged();
      directed = batch.update();
    }
    return probe;
  }

  @Override
  public void report(Map<String, Object> figures) {
    rates.report(figures);
    work.report(figures);
  }

  @Override
  public void describe(Snapshot snapshot) {
    updater.describe(snapshot);
    estimator.describe(snapshot);
    rates.describe(snapshot);
  }

  @Override
  public List<Parameters> layers() {
    return List.of(machine.parameters());
  }

  @Override
  public Reconstruction reconstruction() {
    return new Reconstruction(machine.parameters(), task.upwardGain(), task.downwardGain());
  }

  @Override
  public Density density(EngineContext context) {
    return new RbmDensity(machine.parameters(), context);
  }
}
