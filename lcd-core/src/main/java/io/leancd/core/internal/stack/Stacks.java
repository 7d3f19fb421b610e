package io.leancd.core.internal.stack;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.core.internal.engine.EngineContext;
import java.util.ServiceLoader;

/**
 * How core reaches deep belief networks and deep Boltzmann machines without depending on them:
 * lcd-dbn provides this service.
 */
public interface Stacks {
  /** Prepares a model of two or more layers, with the sampler that the settings name. */
  Stack prepare(Model model, EngineContext context);

  /**
   * A model of two or more layers, ready for use.
   *
   * @throws BadInputException if lcd-dbn is not on the class path
   */
  static Stack open(Model model, EngineContext context) {
    return ServiceLoader.load(Stacks.class, Stacks.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "A %s needs the module io.leancd:lcd-dbn; add it to the class path."
                        .formatted(model)))
        .prepare(model, context);
  }
}
