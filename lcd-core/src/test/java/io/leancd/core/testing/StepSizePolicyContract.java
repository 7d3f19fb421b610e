package io.leancd.core.testing;

import io.leancd.api.spi.StepSizePolicy;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tests that every {@link StepSizePolicy} must pass. The engine refuses a bad rate itself. */
public abstract class StepSizePolicyContract extends PluginContract<StepSizePolicy> {
  protected StepSizePolicyContract() {
    super(StepSizePolicy.class);
  }

  @Test
  public void aResumedRunEndsWithTheSameBits(@TempDir Path folder) {
    requireSameBitsOnResuming(training().set("step-size", plugin().name()), folder);
  }
}
