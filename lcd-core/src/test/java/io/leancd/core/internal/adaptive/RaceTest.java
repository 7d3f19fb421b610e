package io.leancd.core.internal.adaptive;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.HiddenType;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Projection;
import io.leancd.api.spi.Sampling;
import io.leancd.api.spi.Work;
import io.leancd.core.internal.gibbs.BlockProjection;
import io.leancd.core.internal.gibbs.EngineContext;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.gibbs.PlainSampler;
import io.leancd.core.internal.gibbs.Weights;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class RaceTest {
  @Test
  void theFasterSamplerGetsTheWorkAndLosesItWhenItSlows() {
    Sampling plain =
        new PlainSampler().start(new EngineContext(Settings.defaults(), Plugins.installed()));
    AtomicLong clock = new AtomicLong();
    Race race =
        new Race(
            List.of(new Race.Runner("steady", plain), new Race.Runner("tiring", plain)),
            clock::get);
    Projection projection =
        new BlockProjection(
            new Weights(new Parameters(Units.binary(2), HiddenType.BINARY, 2)).up(), 1);
    race.open(projection);

    List<String> working = new ArrayList<>();
    for (int update = 0; update < 200; update++) {
      race.review();
      String name = race.delegate().orElseThrow();
      working.add(name);
      projection.work().add(Work.Count.DENSE_MULTIPLY_ADDS, 4);
      clock.addAndGet(name.equals("steady") ? 20 : update < 50 ? 10 : 30);
    }
    assertThat(working.subList(20, 60)).containsOnly("tiring");
    assertThat(working.subList(100, 200)).containsOnly("steady");
  }
}
