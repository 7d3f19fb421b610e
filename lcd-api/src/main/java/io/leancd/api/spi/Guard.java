package io.leancd.api.spi;

import io.leancd.api.LcdException;
import io.leancd.api.TrainingSettings;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/** Puts a plugin's name on what it throws, for code that calls plugins. */
public final class Guard {
  private final Class<? extends Plugin> type;
  private final Plugin plugin;

  public <P extends Plugin> Guard(Class<P> type, P plugin) {
    this.type = type;
    this.plugin = plugin;
  }

  /** Makes a call into the plugin, or into an object that it returned. */
  public <T> T get(Supplier<T> call) {
    try {
      return call.get();
    } catch (RuntimeException | Error thrown) {
      throw blame(thrown);
    }
  }

  public void run(Runnable call) {
    try {
      call.run();
    } catch (RuntimeException | Error thrown) {
      throw blame(thrown);
    }
  }

  /**
   * What to throw in place of what the plugin threw, for loops that cannot afford a lambda. A
   * message for the user, a cancellation and a lack of memory are left as they are.
   */
  public RuntimeException blame(Throwable thrown) {
    if (thrown instanceof OutOfMemoryError noMemory) {
      throw noMemory;
    }
    if (thrown instanceof LcdException || thrown instanceof CancellationException) {
      return (RuntimeException) thrown;
    }
    return new LcdException(
        "The %s '%s' (%s) failed with %s; tell its author, or choose another."
            .formatted(
                Plugins.kind(type),
                plugin.name(),
                plugin.getClass().getName(),
                thrown.toString().replaceFirst("\\.$", "")),
        thrown);
  }

  /** The costs of the model that the settings name, guarded. */
  public static CostModel.Costs costs(PluginContext context) {
    CostModel model =
        context
            .plugins()
            .named(CostModel.class, context.settings().get(TrainingSettings.COST_MODEL));
    Guard guard = new Guard(CostModel.class, model);
    CostModel.Costs costs = guard.get(() -> model.start(context));
    return (strategy, step) -> {
      try {
        return costs.of(strategy, step);
      } catch (RuntimeException | Error thrown) {
        throw guard.blame(thrown);
      }
    };
  }
}
