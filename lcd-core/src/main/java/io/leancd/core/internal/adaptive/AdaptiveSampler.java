package io.leancd.core.internal.adaptive;

import io.leancd.api.Setting;
import io.leancd.api.spi.PluginContext;
import io.leancd.api.spi.Sampler;
import io.leancd.api.spi.Sampling;
import io.leancd.core.internal.gibbs.EngineContext;
import io.leancd.core.internal.gibbs.GuardedSampling;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Section 3.3 of the paper: starts with {@code combined}, then chooses from the counts so far. */
public final class AdaptiveSampler implements Sampler {
  static final Setting<List<String>> ALSO =
      Setting.text("adaptive.also", "Other samplers to try, which are judged by the clock")
          .list()
          .neutral();

  @Override
  public String name() {
    return "adaptive";
  }

  @Override
  public String summary() {
    return "Hands the work to the installed sampler that the cost model finds cheapest.";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(ALSO);
  }

  @Override
  public Sampling start(PluginContext context) {
    boolean hasBounds =
        EngineContext.boundProvider(context.settings(), context.plugins()).isPresent();
    SortedMap<Candidate, Sampler> installed = new TreeMap<>();
    for (Candidate candidate : Candidate.values()) {
      context
          .plugins()
          .find(Sampler.class, candidate.samplerName())
          .filter(unused -> hasBounds || !candidate.usesBounds())
          .ifPresent(sampler -> installed.put(candidate, sampler));
    }
    List<Race.Runner> runners = new ArrayList<>();
    runners.add(new Race.Runner(name(), new Forecast(installed, context)));
    for (String other : context.settings().find(ALSO).orElse(List.of())) {
      if (!other.equals(name())) {
        Sampler sampler = context.plugins().named(Sampler.class, other);
        runners.add(new Race.Runner(other, new GuardedSampling(sampler, context)));
      }
    }
    return runners.size() == 1 ? runners.get(0).sampling() : new Race(runners, System::nanoTime);
  }
}
