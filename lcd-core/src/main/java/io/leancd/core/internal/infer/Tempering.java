package io.leancd.core.internal.infer;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Monitor;
import io.leancd.core.internal.gibbs.Chains;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.likelihood.Annealing;
import io.leancd.core.internal.likelihood.LadderPath;
import io.leancd.core.internal.likelihood.Population;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.rows.JoinedRows;
import io.leancd.core.internal.threads.Sweep;
import io.leancd.core.internal.units.ChainStates;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * Samples by annealing: runs climb from independent columns to an RBM, along its ladder if it has
 * one, and are then drawn by their importance weights. Those give each cluster its share, however
 * far it lies from the others.
 */
final class Tempering {
  private static final int SHORTEST = 250;

  /** The effective share of the runs that is aimed at, and the least that passes. */
  private static final double GOOD = 0.5;

  private static final double POOR = 0.25;

  /** The Gibbs steps that part two draws of one run. */
  private static final int SETTLING_STEPS = 50;

  private static final int STEPS_FROM_TRAINING = 200;

  /** Errors in the base's rates all lean one way, and so add up over the columns. */
  private static final int BASE_ROWS = 8192;

  private Tempering() {}

  /** Lengthens a trial climb until the weights are even, or there is no hope of that. */
  static SamplingPlan plan(InferenceJob job, int longest) {
    Annealing.Path path = path(job);
    int steps = Math.min(SHORTEST, longest);
    Population trial = trial(job, path, steps);
    // The log of the effective share falls about as the steps rise.
    while (trial.effectiveShare() < GOOD && steps < longest) {
      double needed = 1.2 * StrictMath.log(trial.effectiveShare()) / StrictMath.log(GOOD);
      steps = (int) Math.min(longest, steps * Math.max(1.5, needed));
      trial = trial(job, path, steps);
    }
    int length = steps;
    boolean byLadder = !job.model().ladder().isEmpty();
    SamplingPlan plan =
        new SamplingPlan(
            Optional.of((user, first, groups) -> climbed(user, first, groups, length)),
            SETTLING_STEPS,
            trial.effectiveShare(),
            "drawn by tempering, in %s steps %s"
                .formatted(
                    length, byLadder ? "along the training's ladder" : "from a high temperature"),
            Optional.empty());
    String remedy =
        byLadder ? "train again with more `chains` or a lower `rate`" : "train with `trainer=ptt`";
    if (trial.logZ() < path.floor() - 1) {
      return plan.unmixed("a probe found a mode that tempering misses", remedy);
    }
    return trial.effectiveShare() < POOR
        ? plan.unmixed(
            "after %s steps of tempering, %s%% of the runs carry the weight"
                .formatted(length, Math.round(100 * trial.effectiveShare())),
            remedy)
        : plan;
  }

  /**
   * Begins at the states that climbed with the training, which are many more than a sampling could
   * afford. If a short climb or the probe finds more mass than the training counted, those have
   * missed a mode.
   */
  static Optional<SamplingPlan> fromTraining(InferenceJob job) {
    Optional<DataSet> states = job.model().equilibrium();
    OptionalDouble counted = job.model().trainingLogZ();
    if (states.isEmpty() || counted.isEmpty()) {
      return Optional.empty();
    }
    Annealing.Path path = path(job);
    if (Math.max(path.floor(), trial(job, path, SHORTEST).logZ() - 1) > counted.getAsDouble() + 1) {
      return Optional.empty();
    }
    if (Gaps.rowsOf(job.fitting(states.get())).length > 0) {
      throw new BadInputException(
          "The model's equilibrium states have missing cells; remove them.");
    }
    return Optional.of(
        new SamplingPlan(
            Optional.of(
                (user, first, groups) ->
                    inTurn(states.get(), first, groups, user.options().seed())),
            STEPS_FROM_TRAINING,
            GOOD,
            "drawn by tempering: %s Gibbs steps from states that climbed the training's ladder"
                .formatted(STEPS_FROM_TRAINING),
            Optional.empty()));
  }

  private static DataSet inTurn(DataSet states, int first, int groups, long seed) {
    int[] order = Address.permutation(Address.of(seed, Purpose.TEMPERING, 5), states.rows());
    return states.select(
        IntStream.range(0, groups * SamplingPlan.GROUP)
            .map(row -> order[(first * SamplingPlan.GROUP + row) % order.length])
            .toArray());
  }

  /** A short climb, whose ends are fair samples only of a model that mixes well. */
  static DataSet rough(InferenceJob job) {
    return trial(job, path(job), SHORTEST).rows();
  }

  private static Population trial(InferenceJob job, Annealing.Path path, int steps) {
    return new Annealing(path, 0, SamplingPlan.GROUP, steps, job.sweep())
        .climb(Address.of(0, Purpose.TEMPERING, 2));
  }

  private static DataSet climbed(InferenceJob job, int first, int groups, int steps) {
    int size = SamplingPlan.GROUP;
    long key = Address.of(job.options().seed(), Purpose.TEMPERING, 3);
    Population ends =
        new Annealing(
                path(job),
                first * size,
                groups * size,
                steps,
                new Sweep(job.team(), Monitor.SILENT))
            .climb(Address.with(key, -1));
    if (ends.effectiveShare() < POOR / 2) {
      job.monitor()
          .warning(
              "not-mixed",
              "A few runs of the tempering carry most of the weight, so many samples are alike and"
                  + " clusters may have the wrong shares; see what `Check.judge()` says of the"
                  + " model.");
    }
    return new JoinedRows(
        IntStream.range(0, groups)
            .mapToObj(
                group -> ends.part(group * size, size).resampled(Address.with(key, first + group)))
            .toList());
  }

  /**
   * Without a ladder the base is broad, as rates from chains that had settled would lead all runs
   * into their cluster; and the steps are even, as clusters part long before the end.
   */
  private static Annealing.Path path(InferenceJob job) {
    if (!job.model().ladder().isEmpty()) {
      return job.density().path(Optional.empty(), job.sweep());
    }
    Machine machine = job.bottom();
    Chains chains = new Chains(machine, SamplingPlan.GROUP);
    double[] means = new double[job.visible().size()];
    for (int first = 0; first < BASE_ROWS; first += SamplingPlan.GROUP) {
      chains.place(first, SamplingPlan.GROUP);
      chains.drawFromHiddenNoise(Address.of(0, Purpose.TEMPERING, 4));
      for (int chain = 0; chain < chains.size(); chain++) {
        ChainStates.addTo(chains.visible(), chain, 1.0 / BASE_ROWS, means);
      }
    }
    Parameters base = machine.parameters().independent();
    chains.visibleLayer().biasFor(means, BASE_ROWS, base.visibleBias());
    return new LadderPath(List.of(base), machine.parameters(), job.machines(), Optional.empty());
  }
}
