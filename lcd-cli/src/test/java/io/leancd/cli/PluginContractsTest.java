package io.leancd.cli;

import io.leancd.api.Settings;
import io.leancd.api.spi.BoundProvider;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Sampler;
import io.leancd.api.spi.StepSizePolicy;
import io.leancd.api.spi.Trainer;
import io.leancd.core.testing.BoundProviderContract;
import io.leancd.core.testing.SamplerContract;
import io.leancd.core.testing.StepSizePolicyContract;
import io.leancd.core.testing.TrainerContract;
import java.util.Map;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class PluginContractsTest {
  @Nested
  class WeightSum extends BoundProviderContract {
    @Override
    protected BoundProvider plugin() {
      return Plugins.installed().named(BoundProvider.class, "weight-sum");
    }
  }

  @Nested
  class Triangle extends BoundProviderContract {
    @Override
    protected BoundProvider plugin() {
      return Plugins.installed().named(BoundProvider.class, "triangle");
    }
  }

  @Nested
  class Bound extends SamplerContract {
    @Override
    protected Sampler plugin() {
      return Plugins.installed().named(Sampler.class, "bound");
    }
  }

  @Nested
  class BoundByTriangle extends SamplerContract {
    @Override
    protected Sampler plugin() {
      return Plugins.installed().named(Sampler.class, "bound");
    }

    @Override
    protected Settings settings() {
      return Settings.of(Map.of("bound", "triangle"));
    }
  }

  @Nested
  class Pdp extends SamplerContract {
    @Override
    protected Sampler plugin() {
      return Plugins.installed().named(Sampler.class, "pdp");
    }
  }

  @Nested
  class PdpWithoutReuse extends SamplerContract {
    @Override
    protected Sampler plugin() {
      return Plugins.installed().named(Sampler.class, "pdp");
    }

    @Override
    protected Settings settings() {
      return Settings.of(Map.of("pdp.reuse", false));
    }
  }

  @Nested
  class Combined extends SamplerContract {
    @Override
    protected Sampler plugin() {
      return Plugins.installed().named(Sampler.class, "combined");
    }
  }

  @Nested
  class CombinedAtThePapersCosts extends SamplerContract {
    @Override
    protected Sampler plugin() {
      return Plugins.installed().named(Sampler.class, "combined");
    }

    @Override
    protected Settings settings() {
      return Settings.of(Map.of("cost-model", "paper"));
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
  class Ml extends TrainerContract {
    @Override
    protected Trainer plugin() {
      return Plugins.installed().named(Trainer.class, "ml");
    }

    @Override
    @Test
    @Tag("slow")
    public void learnsWhatIndependentColumnsCannot() {
      super.learnsWhatIndependentColumnsCannot();
    }
  }

  @Nested
  class Dbn extends TrainerContract {
    @Override
    protected Trainer plugin() {
      return Plugins.installed().named(Trainer.class, "dbn");
    }

    @Override
    protected Settings settings() {
      return Settings.of(Map.of("hidden", "4,3"));
    }
  }

  @Nested
  class Dbm extends TrainerContract {
    @Override
    protected Trainer plugin() {
      return Plugins.installed().named(Trainer.class, "dbm");
    }

    @Override
    protected Settings settings() {
      return Settings.of(Map.of("hidden", "4,3"));
    }
  }

  @Nested
  class LineSearch extends StepSizePolicyContract {
    @Override
    protected StepSizePolicy plugin() {
      return Plugins.installed().named(StepSizePolicy.class, "line-search");
    }
  }

  @Nested
  class AdaptiveRate extends StepSizePolicyContract {
    @Override
    protected StepSizePolicy plugin() {
      return Plugins.installed().named(StepSizePolicy.class, "adaptive");
    }
  }
}
