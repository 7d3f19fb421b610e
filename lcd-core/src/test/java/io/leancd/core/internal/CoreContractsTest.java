package io.leancd.core.internal;

import io.leancd.api.spi.CostModel;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Sampler;
import io.leancd.api.spi.StepSizePolicy;
import io.leancd.api.spi.Trainer;
import io.leancd.core.testing.CostModelContract;
import io.leancd.core.testing.SamplerContract;
import io.leancd.core.testing.StepSizePolicyContract;
import io.leancd.core.testing.TrainerContract;
import org.junit.jupiter.api.Nested;

class CoreContractsTest {
  @Nested
  class Plain extends SamplerContract {
    @Override
    protected Sampler plugin() {
      return Plugins.installed().named(Sampler.class, "plain");
    }
  }

  @Nested
  class Adaptive extends SamplerContract {
    @Override
    protected Sampler plugin() {
      return Plugins.installed().named(Sampler.class, "adaptive");
    }
  }

  @Nested
  class Machine extends CostModelContract {
    @Override
    protected CostModel plugin() {
      return Plugins.installed().named(CostModel.class, "machine");
    }
  }

  @Nested
  class Paper extends CostModelContract {
    @Override
    protected CostModel plugin() {
      return Plugins.installed().named(CostModel.class, "paper");
    }
  }

  @Nested
  class Cd extends TrainerContract {
    @Override
    protected Trainer plugin() {
      return Plugins.installed().named(Trainer.class, "cd");
    }
  }

  @Nested
  class Pcd extends TrainerContract {
    @Override
    protected Trainer plugin() {
      return Plugins.installed().named(Trainer.class, "pcd");
    }
  }

  @Nested
  class Ptt extends TrainerContract {
    @Override
    protected Trainer plugin() {
      return Plugins.installed().named(Trainer.class, "ptt");
    }
  }

  @Nested
  class Renewed extends TrainerContract {
    @Override
    protected Trainer plugin() {
      return Plugins.installed().named(Trainer.class, "renewed");
    }
  }

  @Nested
  class Constant extends StepSizePolicyContract {
    @Override
    protected StepSizePolicy plugin() {
      return Plugins.installed().named(StepSizePolicy.class, "constant");
    }
  }

  @Nested
  class InverseTime extends StepSizePolicyContract {
    @Override
    protected StepSizePolicy plugin() {
      return Plugins.installed().named(StepSizePolicy.class, "inverse-time");
    }
  }

  @Nested
  class Linear extends StepSizePolicyContract {
    @Override
    protected StepSizePolicy plugin() {
      return Plugins.installed().named(StepSizePolicy.class, "linear");
    }
  }
}
