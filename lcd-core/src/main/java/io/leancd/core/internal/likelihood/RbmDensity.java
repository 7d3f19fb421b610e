package io.leancd.core.internal.likelihood;

import io.leancd.api.DataSet;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.MachineFactory;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.threads.Sweep;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The distribution of one RBM.
 *
 * @param machine gives one on these parameters, if annealing needs it
 */
public record RbmDensity(
    Parameters parameters,
    Supplier<List<Parameters>> ladder,
    MachineFactory machines,
    Supplier<Machine> machine,
    long seed)
    implements Density {
  @Override
  public LogWeights logWeights(DataSet rows, Sweep sweep) {
    return LogWeights.exact(
        sweep.map(
            "free energies",
            rows.rows(),
            FreeEnergy.cyclesPerRow(parameters),
            () -> {
              FreeEnergy energy = new FreeEnergy(parameters);
              return row -> -energy.given(rows, row).value();
            }));
  }

  @Override
  public double[] freeEnergiesOf(Mutants mutants, Sweep sweep) {
    return mutants.freeEnergies(parameters, sweep);
  }

  @Override
  public Optional<PseudoLikelihood> pseudoLikelihood() {
    return Optional.of(new PseudoLikelihood(parameters));
  }

  @Override
  public boolean isEnumerable() {
    return Enumeration.isPossible(parameters);
  }

  @Override
  public Figure exactLogZ(Sweep sweep) {
    Enumeration states = new Enumeration(parameters);
    return Figure.exact(
        states.logZ(sweep),
        "Exact sum over the 2^%d states of the %s layer."
            .formatted(states.units(), states.isOverHidden() ? "hidden" : "visible"));
  }

  @Override
  public Annealing.Path path(Optional<DataSet> rows, Sweep sweep) {
    return ladder.get().isEmpty()
        ? new RbmAnnealing(machine.get(), seed, rows, sweep)
        : new LadderPath(ladder.get(), parameters, machines, rows);
  }

  @Override
  public boolean isBound() {
    return false;
  }
}
