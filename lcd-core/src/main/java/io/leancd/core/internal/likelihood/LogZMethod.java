package io.leancd.core.internal.likelihood;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.core.internal.threads.Sweep;
import java.util.Optional;

/** The ways to the partition function. Each serves every {@link Density}. */
public enum LogZMethod {
  EXACT {
    @Override
    public Figure find(Density density, Optional<DataSet> rows, LogZOptions options, Sweep sweep) {
      return density.exactLogZ(sweep);
    }

    @Override
    AnnealedRuns run(Annealing annealing, long seed) {
      throw new BadInputException("An exact sum has no runs; use `method=ais` or `method=raise`.");
    }
  },
  AIS {
    @Override
    AnnealedRuns run(Annealing annealing, long seed) {
      return annealing.forward(seed);
    }
  },
  RAISE {
    @Override
    AnnealedRuns run(Annealing annealing, long seed) {
      return annealing.reverse(seed);
    }
  };

  abstract AnnealedRuns run(Annealing annealing, long seed);

  public Figure find(Density density, Optional<DataSet> rows, LogZOptions options, Sweep sweep) {
    return runs(density.path(rows, sweep), options, 0, options.runs(), sweep).figure();
  }

  /** The runs numbered from {@code first}. */
  public AnnealedRuns runs(
      Annealing.Path path, LogZOptions options, int first, int count, Sweep sweep) {
    return run(new Annealing(path, first, count, options.temperatures(), sweep), options.seed());
  }
}
