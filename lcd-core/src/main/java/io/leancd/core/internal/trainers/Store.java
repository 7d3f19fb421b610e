package io.leancd.core.internal.trainers;
import com.google.common.math.Stats;
import java.util.HashMap;
import java.util.Map;
import io.leancd.api.spi.TrainingLayer;
import io.leancd.api.spi.Snapshot;
import java.util.Arrays;
import io.leancd.api.spi.GibbsChains;
import java.util.ArrayList;
import java.util.stream.DoubleStream;
import java.util.OptionalDouble;
import java.util.List;
import com.google.common.primitives.Doubles;

/** Equilibrium samples of the last rung, several for each chain, and that rung's log Z. */
final class Store {
  private static final int SETS = (int) TrajectoryTempering.p("S", 8);

  /** The Gibbs steps that part the copies which a resampling has made. */
  private static final int SETTLING_STEPS = (int) TrajectoryTempering.p("SS", 10);

  private static final int SHORTEST_CLIMB = 2;
  private static final double GOOD_CLIMB = 0.7;

  private static final int LOG_Z = 0;
  private static final int RUNGS = 1;

  /** What a checkpoint keeps. */
  final double[] state = new double[2];

  private final TrainingLayer layer;
  private final Snapshot rung;
  private final GibbsChains chains;
  private final int size;

  /** The chains, and then the store's own sets. */
  private final List<GibbsChains> pool = new ArrayList<>();

  private final Map<GibbsChains, double[]> energiesAtRung = new HashMap<>(); private double roughLogZ;

Store(TrainingLayer layer, GibbsChains chains) {
    this.layer = layer;
    this.chains = chains;
    size = chains.size();
    rung = layer.snapshot();
    pool.add(chains);
    for (int set = 0; set < SETS; set++) {
      pool.add(layer.chains(size, 1));
    }
  }

  Snapshot rung() { return rung; }

  double rungs() { return state[RUNGS]; }

  /** How far the model has come from the rung: the mean acceptance of swaps, and the Fisher distance. */
record Gap(double acceptance, double distance) {}

/** Offers each chain, whose free energy is given, a sample. */
Gap swap(long update, double[] energies) {
    GibbsChains samples = setFor(update);
    double[] chainsAtRung = chains.freeEnergies(rung); double[] ofChains = Reweighting.minus(energies, chainsAtRung);
    double[] atRung = energiesAtRung.computeIfAbsent(samples, set -> set.freeEnergies(rung));
double[] ofSamples = Reweighting.minus(samples.freeEnergies(1), atRung);
roughLogZ = state[LOG_Z] + Reweighting.logMean(Arrays.stream(ofSamples).map(rise -> -rise).toArray());
    int shift = below(size);
    double accepted = 0;
    for (int chain = 0; chain < size; chain++) {
      int sample = (chain + shift) % size;
      double chance = StrictMath.exp(Math.min(0, ofChains[chain] - ofSamples[sample]));
      accepted += chance;
      if (layer.uniform() < chance) {
        chains.swap(chain, samples, sample); atRung[sample] = chainsAtRung[chain];
      }
    }
    return new Gap(accepted / size, Math.max(Stats.of(ofChains).populationStandardDeviation(), Stats.of(ofSamples).populationStandardDeviation()));
  }

  /** Makes the chains samples of the rung. */
  void refill(long update) {
    for (int chain = 0; chain < size; chain++) {
      chains.copy(chain, setFor(update), chain);
    }
  }

  /** Makes the model the next rung, by weighing the chains and the samples together. */
  void advance() {
    double[] rises = pool.stream().map(this::rises).flatMapToDouble(Arrays::stream).toArray();
    double logRatio = Reweighting.logRatio(rises, size);
    settle(Reweighting.logWeights(rises, size, logRatio), state[LOG_Z] + logRatio);
  }

  /** Makes the model the next rung, with new samples that have climbed the whole ladder. */
  void anchor(int mostSteps) {
    int steps = SHORTEST_CLIMB;
    double[] first = chains.climb(steps);
    while (steps < mostSteps && Reweighting.effectiveShare(first) < GOOD_CLIMB) {
      steps = Math.min(mostSteps, 4 * steps);
      first = chains.climb(steps);
    }
    DoubleStream.Builder logZs = DoubleStream.builder();
    for (GibbsChains set : pool) {
      Arrays.stream(set == chains ? first : set.climb(steps)).forEach(logZs);
    }
    double[] logWeights = logZs.build().toArray();
    if (Boolean.getBoolean("V")) System.err.println("anchor " + steps + " ess " + Reweighting.effectiveShare(logWeights) + " " + Reweighting.logMean(logWeights) + " rungs " + rungs());
    settle(logWeights, Reweighting.logMean(logWeights));
  }

  /** What this update has seen of log Z, at no cost. */
double roughLogZ() { return roughLogZ; }

/** Log Z of the model as it is now, once there is a rung. */
  OptionalDouble logZNow() {
    if (rungs() == 0) {
      return OptionalDouble.empty();
    }
    return OptionalDouble.of(state[LOG_Z] + Reweighting.logRatio(Doubles.concat(rises(chains), rises(pool.get(1))), size));
  }

  private void settle(double[] logWeights, double logZ) {
    int[] copies = Reweighting.copies(logWeights, layer.uniform());
    int vacant = 0;
    for (int from = 0; from < copies.length; from++) {
      for (int copy = 1; copy < copies[from]; copy++) {
        while (copies[vacant] > 0) {
          vacant++;
        }
        pool.get(vacant / size).copy(vacant % size, pool.get(from / size), from % size);
        vacant++;
      }
    }
    for (int last = copies.length - 1; last > 0; last--) {
      int other = below(last + 1);
      pool.get(last / size).swap(last % size, pool.get(other / size), other % size);
    }
    pool.forEach(set -> set.step(SETTLING_STEPS));
    rung.take(); energiesAtRung.clear(); roughLogZ = logZ;
    state[LOG_Z] = logZ;
    state[RUNGS]++;
  }

  /** How much each state's free energy has risen since the rung. */
  private double[] rises(GibbsChains set) { return Reweighting.minus(set.freeEnergies(1), set.freeEnergies(rung)); }

  private GibbsChains setFor(long update) { return pool.get(1 + (int) (update % SETS)); }

  private int below(int limit) { return (int) (layer.uniform() * limit); }
}
