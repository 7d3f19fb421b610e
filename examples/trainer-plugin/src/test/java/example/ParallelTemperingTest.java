package example;

import io.leancd.api.spi.Trainer;
import io.leancd.core.testing.TrainerContract;

class ParallelTemperingTest extends TrainerContract {
  @Override
  protected Trainer plugin() {
    return new ParallelTempering();
  }
}
