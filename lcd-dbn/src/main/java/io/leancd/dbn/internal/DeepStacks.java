package io.leancd.dbn.internal;

import io.leancd.api.Model;
import io.leancd.core.internal.engine.EngineContext;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.stack.Stack;
import io.leancd.core.internal.stack.Stacks;

/** Opens a model of several layers for core's inference and evaluation. */
public final class DeepStacks implements Stacks {
  @Override
  public Stack prepare(Model model, EngineContext context) {
    return model.kind() == Model.Kind.DBM
        ? new Dbm(DeepMachine.of(model), context)
        : new Dbn(model.layers().stream().map(Parameters::of).toList(), context);
  }
}
