package io.leancd.core.internal;

import com.google.inject.Injector;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.TrainingJob;
import io.leancd.core.internal.kernel.Kernels;
import java.util.Optional;

/** The job that a trainer is handed. Guice makes the parts of the engine that it asks for. */
record EngineJob(Rows rows, Settings settings, Plugins plugins, Monitor monitor, Injector injector)
    implements TrainingJob {
  record Rows(DataSet training, Optional<DataSet> validation, Units visible) {}

  @Override
  public DataSet data() {
    return rows.training();
  }

  @Override
  public Optional<DataSet> validation() {
    return rows.validation();
  }

  @Override
  public Units visible() {
    return rows.visible();
  }

  @Override
  public int lanes() {
    return Kernels.lanes();
  }

  @Override
  public Model train(DataSet data, Settings innerSettings) {
    return new TrainingRun(
            new TrainingRequest(
                data, Optional.empty(), innerSettings, plugins, monitor, Optional.empty(), false))
        .run();
  }

  @Override
  public <T> T engine(Class<T> part) {
    return injector.getInstance(part);
  }
}
