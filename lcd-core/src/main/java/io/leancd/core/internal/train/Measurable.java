package io.leancd.core.internal.train;

import io.leancd.core.internal.engine.EngineContext;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.likelihood.Reconstruction;
import java.util.List;

/** A learner whose model can be measured between epochs, as it then is. */
public interface Measurable extends Learner {
  /** The live parameters, from the bottom up. */
  List<Parameters> layers();

  Reconstruction reconstruction();

  /** The model's distribution, whose log Z is found as the given settings say. */
  Density density(EngineContext context);
}
