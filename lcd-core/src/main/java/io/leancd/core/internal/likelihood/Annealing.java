package io.leancd.core.internal.likelihood;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.api.spi.Sampling;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.rows.JoinedRows;
import io.leancd.core.internal.rows.RowMeans;
import io.leancd.core.internal.threads.Split;
import io.leancd.core.internal.threads.Sweep;
import io.leancd.core.internal.units.ChainStates;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;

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

    /** The runs' visible states, if they have those of the model. */
    default Optional<States> visible() {
      return Optional.empty();
    }
  }

  /** A path of distributions. */
  public interface Path {
    /** The base in words, such as "the base rates of 100 rows". */
    String base();

    /** The rows from which runs can go backwards, or a refusal. */
    DataSet starts();

    /** Log Z at β = 0. */
    double baseLogZ();

    /** A number that log Z at β = 1 is certainly not below. */
    default double floor() {
      return Double.NEGATIVE_INFINITY;
    }

    default float beta(int step, int steps) {
      return Annealing.beta(step, steps);
    }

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
  private final int first;
  private final int runs;
  private final int steps;

  /** The {@code runs} runs numbered from {@code first}. No run depends on which others are made. */
  public Annealing(Path path, int first, int runs, int steps, Sweep sweep) {
    this.path = path;
    this.sweep = sweep;
    this.first = first;
    this.runs = runs;
    this.steps = steps;
  }

  /**
   * β after a number of steps, by Salakhutdinov and Murray (2008): 1/29 of the steps reach 0.5,
   * 8/29 more reach 0.9, and the rest are spent near the model, where chains mix most slowly.
   */
  private static float beta(int step, int steps) {
    double part = 29.0 * step / steps;
    if (part < 1) {
      return (float) (0.5 * part);
    }
    return (float) (part < 9 ? 0.5 + 0.05 * (part - 1) : 1 - 0.005 * (29 - part));
  }

  AnnealedRuns forward(long seed) {
    double[] logZs = upwards("AIS", Address.of(seed, Purpose.ANNEALING, 0), ended -> {});
    return new AnnealedRuns(false, path.base(), steps, first, logZs, path.floor());
  }

  /** Runs forwards on a path whose runs have visible states, and keeps those. */
  public Population climb(long key) {
    List<DataSet> ends = new ArrayList<>();
    double[] logZs =
        upwards(
            "tempering", key, ended -> ends.add(ChainStates.rows(ended.visible().orElseThrow())));
    return new Population(new JoinedRows(ends), logZs);
  }

  private double[] upwards(String task, long key, Consumer<Runs> ended) {
    double base = path.baseLogZ();
    return Arrays.stream(
            anneal(
                task,
                step -> step,
                key,
                (from, count) -> path.fromBase(from, count, Address.with(key, 0)),
                ended))
        .map(weight -> base + weight)
        .toArray();
  }

  /** One backward run from each of a sample of the rows. */
  AnnealedRuns reverse(long seed) {
    long key = Address.of(seed, Purpose.REVERSE_ANNEALING, 0);
    DataSet rows = path.starts();
    DataSet starts = rows.select(RowMeans.draw(rows, first + runs, Address.with(key, 0)));
    double[] logWeights =
        anneal(
            "reverse AIS",
            step -> steps - step,
            key,
            (from, count) -> path.fromRows(from, count, starts),
            ended -> {});
    return new AnnealedRuns(
        true,
        path.base(),
        steps,
        first,
        Arrays.stream(logWeights).map(weight -> path.baseLogZ() - weight).toArray(),
        path.floor());
  }

  /** For {@link Path#starts}. */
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

  /** A few blocks at a time, since each may hold weights of its own. */
  private double[] anneal(
      String task,
      IntUnaryOperator place,
      long key,
      BiFunction<Integer, Integer, Runs> start,
      Consumer<Runs> ended) {
    Split split = Split.of(runs, path.cyclesPerStep() * STEPS_IN_A_ROUND, sweep.team());
    int turns = split.blocks() / split.threads();
    DoubleStream.Builder totals = DoubleStream.builder();
    for (int turn = 0; turn < turns; turn++) {
      List<Block> blocks = new ArrayList<>();
      for (int block = turn * split.threads(); block < (turn + 1) * split.threads(); block++) {
        int count = split.size(block, runs);
        blocks.add(new Block(start.apply(first + split.first(block, runs), count), count));
      }
      for (int done = 0; done < steps; done += STEPS_IN_A_ROUND) {
        int from = done;
        int to = Math.min(steps, done + STEPS_IN_A_ROUND);
        path.review();
        sweep
            .team()
            .run(
                blocks.size(),
                split.threads(),
                (block, thread) -> {
                  for (int step = from; step < to; step++) {
                    blocks.get(block).step(step, place, key);
                  }
                });
        sweep.progress(task, (long) turn * steps + to, (long) turns * steps);
      }
      for (Block block : blocks) {
        Arrays.stream(block.total).forEach(totals);
        ended.accept(block.states);
      }
    }
    return totals.build().toArray();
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
      float next = path.beta(place.applyAsInt(step + 1), steps);
      states.logWeights(path.beta(place.applyAsInt(step), steps), before);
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
