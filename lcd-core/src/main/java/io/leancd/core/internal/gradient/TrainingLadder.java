package io.leancd.core.internal.gradient;

import static com.google.common.base.Preconditions.checkArgument;

import io.leancd.api.Rbm;
import io.leancd.api.spi.Ladder;
import io.leancd.core.internal.gibbs.MachineFactory;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.io.SavedState;
import io.leancd.core.internal.likelihood.LadderPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The engine's {@link Ladder}. */
final class TrainingLadder implements Ladder {
  private final Parameters current;
  private final List<Parameters> rungs = new ArrayList<>();

  TrainingLadder(Parameters current, Parameters independent, List<Rbm> inherited) {
    this.current = current;
    rungs.add(independent);
    inherited.stream().skip(1).map(Parameters::of).forEach(rungs::add);
  }

  @Override
  public int size() {
    return rungs.size();
  }

  @Override
  public void add() {
    Parameters copy = current.blank();
    copy.copyFrom(current);
    rungs.add(copy);
  }

  @Override
  public void remove(int rung) {
    checkArgument(rung != 0, "A ladder keeps its rung 0.");
    rungs.remove(rung);
  }

  LadderPath path(MachineFactory machines) {
    return new LadderPath(rungs, current, machines, Optional.empty());
  }

  List<Rbm> rbms() {
    return rungs.stream().map(Parameters::toRbm).toList();
  }

  void describe(SavedState saved) {
    int size = (int) saved.doubles("size", rungs.size())[0];
    if (saved.isRestoring()) {
      rungs.clear();
      Stream.generate(current::blank).limit(size).forEach(rungs::add);
    }
    for (int rung = 0; rung < size; rung++) {
      rungs.get(rung).describe(saved.under(Integer.toString(rung)));
    }
  }
}
