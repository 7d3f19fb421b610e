package io.leancd.core.internal.trainers;

import io.leancd.api.DataSet;
import io.leancd.api.spi.GibbsChains;
import io.leancd.api.spi.Snapshot;
import io.leancd.api.spi.TrainingLayer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Equilibrium samples of the last rung, several for each chain, and that rung's log Z.
 *
 * <p>Chains take copies, and give nothing back. A swap would keep each cluster's count in store and
 * chains together, so the store would no longer be the rung's, and the shares would drift.
 */
final class Store {
  /** Each rung adds to the error of the clusters' shares, and more samples add less. */
  private static final int MOST_SETS = 24;

  private static final int FEWEST_SETS = 4;
  private static final long MOST_UNITS = 1 << 23;

  /** The Gibbs steps that part the copies which a resampling has made. */
  private static final int SETTLING_STEPS = 6;

  private static final int SHORTEST_CLIMB = 2;
  private static final int LONGEST_CLIMB = 512;
  private static final double GOOD_CLIMB = 0.7;

  private static final int MOST_SAVED_BITS = 1 << 26;

  private static final int LOG_Z = 0;
  private static final int RUNGS = 1;

  /**
   * What an exchange has shown of the model.
   *
   * @param distance the Fisher distance from the rung
   */
  record Exchange(double acceptance, double distance, double logZ) {}

  /** What a checkpoint keeps. */
  final double[] state = new double[2];

  private final TrainingLayer layer;
  private final Snapshot rung;
  private final int size;
  private final List<GibbsChains> sets = new ArrayList<>();
  private final Map<GibbsChains, double[]> energiesAtRung = new HashMap<>();

  /** For so many chains. */
  Store(TrainingLayer layer, int size) {
    this.layer = layer;
    this.size = size;
    rung = layer.snapshot();
    long fitting = MOST_UNITS / size / (layer.visible().size() + layer.hidden().size());
    Stream.generate(() -> layer.chains(size, SETTLING_STEPS))
        .limit(Math.max(FEWEST_SETS, Math.min(MOST_SETS, fitting)))
        .forEach(sets::add);
  }

  Snapshot rung() {
    return rung;
  }

  double rungs() {
    return state[RUNGS];
  }

  /**
   * Offers each chain, whose free energy is given, a sample, which it takes by Metropolis's rule.
   */
  Exchange offer(long update, GibbsChains chains, double[] energies) {
    GibbsChains samples = setFor(update);
    double[] ofChains = Reweighting.minus(chains.freeEnergies(rung), energies);
    double[] ofSamples = logWeights(samples);
    int shift = below(size);
    double accepted = 0;
    for (int chain = 0; chain < size; chain++) {
      int sample = (chain + shift) % size;
      double chance = StrictMath.exp(Math.min(0, ofSamples[sample] - ofChains[chain]));
      accepted += chance;
      if (layer.uniform() < chance) {
        chains.copy(chain, samples, sample);
      }
    }
    return new Exchange(
        accepted / size,
        Math.max(Reweighting.spread(ofChains), Reweighting.spread(ofSamples)),
        state[LOG_Z] + Reweighting.logMean(ofSamples));
  }

  /** Makes the chains samples of the rung. */
  void fill(long update, GibbsChains chains) {
    for (int chain = 0; chain < size; chain++) {
      chains.copy(chain, setFor(update), chain);
    }
  }

  /** Makes the model the next rung. */
  void advance() {
    settle(allLogWeights(), state[LOG_Z]);
  }

  /**
   * Makes the model the first rung, with samples that have climbed to it: a long way, if it was
   * trained before.
   */
  void begin() {
    int steps = SHORTEST_CLIMB;
    double[] first = sets.get(0).climb(steps);
    while (steps < LONGEST_CLIMB && Reweighting.effectiveShare(first) < GOOD_CLIMB) {
      steps = 4 * steps;
      first = sets.get(0).climb(steps);
    }
    DoubleStream.Builder logZs = DoubleStream.builder();
    for (int set = 0; set < sets.size(); set++) {
      Arrays.stream(set == 0 ? first : sets.get(set).climb(steps)).forEach(logZs);
    }
    double[] logWeights = logZs.build().toArray();

    settle(logWeights, 0);
  }

  /**
   * Makes the model the next rung, and gives a share of the samples to a mode that they had missed.
   */
  void admit(GibbsChains from, int chain, double share) {
    advance();
    int count = (int) Math.ceil(share * size);
    for (GibbsChains set : sets) {
      for (int sample = 0; sample < count; sample++) {
        set.copy(sample, from, chain);
      }
      set.step(1);
    }
    state[LOG_Z] -= StrictMath.log1p(-Math.min(0.5, (double) count / size));
  }

  /** Log Z of the model as it is now, once there is a rung. */
  OptionalDouble logZNow() {
    return rungs() == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of(state[LOG_Z] + Reweighting.logMean(logWeights(sets.get(0))));
  }

  /** Samples of the model as it is now, once there is a rung. */
  Optional<DataSet> samplesNow() {
    if (rungs() == 0) {
      return Optional.empty();
    }
    int[] copies = Reweighting.copies(allLogWeights(), 0.5);
    int most =
        Math.max(
            1,
            MOST_SAVED_BITS
                / layer.visible().size()
                / (layer.visible().isContinuous() ? Float.SIZE : 1));
    // The sets are shuffled, so the first samples are as good as any.
    return Optional.of(
        DataSet.of(
            IntStream.range(0, copies.length)
                .flatMap(sample -> IntStream.generate(() -> sample).limit(copies[sample]))
                .limit(most)
                .mapToObj(sample -> sets.get(sample / size).visible(sample % size))
                .toArray(float[][]::new)));
  }

  private double[] allLogWeights() {
    return sets.stream().map(this::logWeights).flatMapToDouble(Arrays::stream).toArray();
  }

  /**
   * Resamples, shuffles, and takes the rung. The weights' mean is Z over {@code exp(logZBefore)}.
   */
  private void settle(double[] logWeights, double logZBefore) {
    int[] copies = Reweighting.copies(logWeights, layer.uniform());
    int vacant = 0;
    for (int from = 0; from < copies.length; from++) {
      for (int copy = 1; copy < copies[from]; copy++) {
        while (copies[vacant] > 0) {
          vacant++;
        }
        sets.get(vacant / size).copy(vacant % size, sets.get(from / size), from % size);
        vacant++;
      }
    }
    for (int last = copies.length - 1; last > 0; last--) {
      int other = below(last + 1);
      sets.get(last / size).swap(last % size, sets.get(other / size), other % size);
    }
    sets.forEach(set -> set.step(SETTLING_STEPS));
    rung.take();
    energiesAtRung.clear();
    state[LOG_Z] = logZBefore + Reweighting.logMean(logWeights);
    state[RUNGS]++;
  }

  /** The weights under which a set's samples are those of the model as it is now. */
  private double[] logWeights(GibbsChains set) {
    return Reweighting.minus(
        energiesAtRung.computeIfAbsent(set, own -> own.freeEnergies(rung)), set.freeEnergies(1));
  }

  private GibbsChains setFor(long update) {
    return sets.get((int) (update % sets.size()));
  }

  private int below(int limit) {
    return (int) (layer.uniform() * limit);
  }
}
