package example;

import io.leancd.api.spi.BoundProvider;
import io.leancd.core.testing.BoundProviderContract;

class SortedSumsTest extends BoundProviderContract {
  @Override
  protected BoundProvider plugin() {
    return new SortedSums();
  }
}
