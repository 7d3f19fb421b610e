package io.leancd.core.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.api.spi.Plugin;
import io.leancd.api.spi.Plugins;
import io.leancd.core.Training;
import io.leancd.core.internal.gibbs.EngineContext;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

/** What holds for every plugin. Inherit the contract of your extension point, not this class. */
public abstract class PluginContract<P extends Plugin> {
  private final Class<P> type;

  PluginContract(Class<P> type) {
    this.type = type;
  }

  /** A new instance of the plugin under test. */
  protected abstract P plugin();

  /** Any settings that the plugin needs. */
  protected Settings settings() {
    return Settings.defaults();
  }

  /** The plugins that it runs among. */
  protected Plugins plugins() {
    return Plugins.installed().with(plugin());
  }

  final EngineContext context() {
    return new EngineContext(settings(), plugins());
  }

  /** A training of a few updates, on a model small enough to enumerate. */
  final Training training() {
    return Training.on(Fixtures.rows(Units.binary(6), 40, 1))
        .plugins(plugins())
        .settings(Settings.of(Map.of("hidden", 4, "batch", 10, "epochs", 3)))
        .settings(settings());
  }

  @Test
  public void isListedAsAService() {
    assertThat(Plugins.installed().named(type, plugin().name())).hasSameClassAs(plugin());
  }

  @Test
  public void describesItself() {
    assertThat(plugin().name()).matches("[a-z0-9]+(-[a-z0-9]+)*");
    assertThat(plugin().summary()).isNotBlank().doesNotContain("\n");
    assertThat(plugin().settings()).extracting(Setting::key).doesNotHaveDuplicates();
  }

  /** Stops a training in the middle of an epoch, and goes on from its checkpoint. */
  static void requireSameBitsOnResuming(Training training, Path folder) {
    Training saved = training.checkpoint(folder.resolve("checkpoint"));
    Monitor stopping =
        new Monitor() {
          private long updates;

          @Override
          public void progress(String task, long done, long total) {
            updates = done;
          }

          @Override
          public boolean isCancelled() {
            return updates >= 5;
          }
        };
    assertThatThrownBy(saved.monitor(stopping)::run).isInstanceOf(CancellationException.class);
    assertThat(saved.resume().run().layers()).isEqualTo(training.run().layers());
  }
}
