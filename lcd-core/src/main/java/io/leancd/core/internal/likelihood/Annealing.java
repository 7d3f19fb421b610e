package io.leancd.core.internal.likelihood;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.Sampling;
import io.leancd.core.Estimate;
import io.leancd.core.internal.engine.Address;
import io.leancd.core.internal.engine.Purpose;
import io.leancd.core.internal.engine.Split;
import io.leancd.core.internal.kernel.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;

/**
 * Annealed importance sampling (Neal 2001) along any path of distributions, from a base at β = 0
 * whose partition function is known to a model at β = 1; and the same path backwards from data
 * (Burda, Grosse and Salakhutdinov 2015).
 */
public final class Annealing {
  /** Fewer rows than this say less about the base rates than the model's own samples do. */
  public static final int FEWEST_ROWS = 50;

  /** The steps between two reviews of the sampler, or two words to the monitor. */
  private static final int STEPS_IN_A_ROUND = 32;

  /** A block of runs, for one thread at a time. Run n draws with n as its chain's number. */
  public interface Runs {
    /** Writes each run's unnormalised log-probability at β. */
    void logWeights(float beta, double[] out);

    /** Takes a step that keeps the distribution at β. */
    void move(float beta, long key);
  }

  /** A path of distributions. */
  public interface Path {
    /** Log Z at β = 0. */
    double baseLogZ();

    /** Rough processor cycles of one run's step. */
    double cyclesPerStep();

    /** The runs numbered from {@code first}, drawn from the base. */
    Runs fromBase(int first, int count, long key);

    /** The same runs, standing on the rows with their numbers. */
    Runs fromRows(int first, int count, DataSet rows);

    /** Called while no run moves, for {@link Sampling#review}. */
    void review();
  }

  private final Path path;
  private final Sweep sweep;
  private final int runs;
  private final int steps;
  private final long seed;

  /** With the runs, temperatures and seed that the settings give. */
  public Annealing(Path path, Settings settings, Sweep sweep) {
    this.path = path;
    this.sweep = sweep;
    this.runs = settings.get(LikelihoodSettings.RUNS);
    this.steps = settings.get(LikelihoodSettings.TEMPERATURES);
    this.seed = settings.get(TrainingSettings.SEED);
  }

  /**
   * β after a number of steps, by Salakhutdinov and Murray (2008): 1/29 of the steps reach 0.5,
   * 8/29 more reach 0.9, and the rest are spent near the model, where chains mix most slowly. On
   * their MNIST model, even steps left half as many runs effective.
   */
  static float beta(int step, int steps) {
    double part = 29.0 * step / steps;
    if (part < 1) {
      return (float) (0.5 * part);
    }
    return (float) (part < 9 ? 0.5 + 0.05 * (part - 1) : 1 - 0.005 * (29 - part));
  }

  /**
   * Log Z by forward runs.
   *
   * @param base the base in words, such as "the base rates of 100 rows"
   */
  public Estimate forward(String base) {
    long key = Address.of(seed, Purpose.ANNEALING, 0);
    double[] logWeights =
        anneal(
            "AIS",
            step -> step,
            key,
            (first, count) -> path.fromBase(first, count, Address.with(key, 0)));
    return RunStatistics.forward(
        Arrays.stream(logWeights).map(weight -> path.baseLogZ() + weight).toArray(),
        "AIS from %s: %d runs of %d temperatures".formatted(base, runs, steps));
  }

  /** A cautious log Z, by one backward run from each of a sample of the rows. */
  public Estimate reverse(DataSet rows, String base) {
    long key = Address.of(seed, Purpose.REVERSE_ANNEALING, 0);
    DataSet starts = rows.select(RowMeans.draw(rows, runs, Address.with(key, 0)));
    double[] logWeights =
        anneal(
            "reverse AIS",
            step -> steps - step,
            key,
            (first, count) -> path.fromRows(first, count, starts));
    return RunStatistics.reverse(
        Arrays.stream(logWeights).map(weight -> path.baseLogZ() - weight).toArray(),
        "Reverse AIS from the rows to %s: %d runs of %d temperatures".formatted(base, runs, steps));
  }

  /** The rows from which {@link #reverse} can start, or a refusal. */
  public static DataSet starts(Optional<DataSet> rows, Units visible) {
    DataSet starts =
        rows.orElseThrow(
            () ->
                new BadInputException("Reverse AIS starts from data; give some rows, or use ais."));
    Density.requireStates(starts, visible);
    return starts;
  }

  /** {@code out = (1 − β) from + β to}. */
  public static void blend(float beta, float[] from, float[] to, float[] out) {
    Kernels.FLOATS.multiplyAdd(-beta, from, from, out, out.length);
    Kernels.FLOATS.multiplyAdd(beta, to, out, out, out.length);
  }

  private double[] anneal(
      String task, IntUnaryOperator place, long key, BiFunction<Integer, Integer, Runs> start) {
    Split split = Split.of(runs, path.cyclesPerStep() * STEPS_IN_A_ROUND, sweep.workers());
    List<Block> blocks = new ArrayList<>();
    for (int block = 0; block < split.blocks(); block++) {
      int count = split.size(block, runs);
      blocks.add(new Block(start.apply(split.first(block, runs), count), count));
    }
    for (int done = 0; done < steps; done += STEPS_IN_A_ROUND) {
      int from = done;
      int to = Math.min(steps, done + STEPS_IN_A_ROUND);
      path.review();
      sweep
          .workers()
          .run(
              blocks.size(),
              split.threads(),
              (block, thread) -> {
                for (int step = from; step < to; step++) {
                  blocks.get(block).step(step, place, key);
                }
              });
      sweep.progress(task, to, steps);
    }
    return blocks.stream().flatMapToDouble(block -> Arrays.stream(block.total)).toArray();
  }

  private final class Block {
    private final Runs states;
    private final double[] before;
    private final double[] after;
    private final double[] total;

    Block(Runs states, int count) {
      this.states = states;
      this.before = new double[count];
      this.after = new double[count];
      this.total = new double[count];
    }

    void step(int step, IntUnaryOperator place, long key) {
      float next = beta(place.applyAsInt(step + 1), steps);
      states.logWeights(beta(place.applyAsInt(step), steps), before);
      states.logWeights(next, after);
      for (int run = 0; run < total.length; run++) {
        total[run] += after[run] - before[run];
      }
      if (step + 1 < steps) {
        states.move(next, Address.with(key, step + 1));
      }
    }
  }
}
