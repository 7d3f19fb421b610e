package io.leancd.core.tuning;

import io.leancd.api.Settings;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Chooses each next run from the results so far. The best few of each length are run again at the
 * next, as in asynchronous successive halving (Li et al. 2020), and new trials are neighbours of
 * the best. Unless it is told of a time limit, nothing here depends on a clock.
 */
final class Planner {
  private static final int PROMOTED_ONE_IN = 7;
  private static final int PROMOTED_ONE_IN_AT_THE_CLOSE = 3;

  private static final int PARENTS = 3;
  private static final int RANDOM_AT_FIRST = 8;
  private static final int UNSOUND_BEFORE_RESCUE = 8;

  /** A neighbour may cost so many times as much as its parent. */
  private static final double MOST_GROWTH = 2.5;

  /** A run begins only if it would end in time were it so much slower than foreseen. */
  private static final double MARGIN = 1.1;

  /**
   * The leader gets its longer run at once when there is time for no more than so many of those.
   */
  private static final double LAST_CALL = 2.5;

  /**
   * Without a time limit, the leader is run to at least the first share of its default length, and
   * none past the second.
   */
  private static final double LEAST_LENGTH = 0.67;

  private static final double MOST_LENGTH = 2;

  private final Space space;
  private final Lengths lengths;
  private final int mostTrials;
  private final long seed;
  private final Moves moves;
  private final Map<Integer, Space.Candidate> trials = new LinkedHashMap<>();
  private final List<Run> planned = new ArrayList<>();
  private final List<Result> results = new ArrayList<>();

  Planner(Space space, Lengths lengths, int mostTrials, long seed) {
    this.space = space;
    this.lengths = lengths;
    this.mostTrials = mostTrials;
    this.seed = seed;
    this.moves = new Moves(space);
  }

  /** A run of an earlier sitting, which then counts as planned. */
  Run recall(int trial, Settings choice, int level) {
    return plan(run(level, trial, choice));
  }

  void record(Result result) {
    results.add(result);
    moves.ended(result);
  }

  List<Result> results() {
    return results;
  }

  Optional<Result> leader() {
    return results.stream().filter(Result::mayWin).min(Result.RANK);
  }

  /**
   * The run to begin now, if any is worth it. Past the time limit, only those that lead to a first
   * winner are.
   */
  Optional<Run> next(double secondsLeft) {
    Random random = new Random(Address.of(seed, Purpose.TUNING, planned.size()));
    double time = secondsLeft > 0 || leader().isPresent() ? secondsLeft : Double.MAX_VALUE;
    boolean open = trials.size() < mostTrials && (secondsLeft > 0 || planned.isEmpty());
    return promotion(time, false)
        .or(() -> open ? newTrial(time, random) : Optional.empty())
        .or(() -> promotion(time, true))
        .map(this::plan);
  }

  private Run plan(Run run) {
    planned.add(run);
    return run;
  }

  private List<Result> ranked(int level) {
    return results.stream()
        .filter(result -> result.run().level() == level && !result.failed())
        .sorted(Result.RANK)
        .toList();
  }

  private int topLevel() {
    return results.stream().mapToInt(result -> result.run().level()).max().orElse(0);
  }

  /** When {@code closing}, there are no new trials to wait for. */
  private Optional<Run> promotion(double secondsLeft, boolean closing) {
    for (int level = topLevel(); level >= 0; level--) {
      if (!lengths.hasAbove(level) || !(lengths.fixed() || beatsTheLevelBelow(level))) {
        continue;
      }
      List<Result> ranked =
          ranked(level).stream().filter(result -> !hasFailed(result.run().trial())).toList();
      // A distrusted model may only need more training.
      Optional<Result> highest = ranked.stream().min(Result.BY_SCORE);
      int quota = quota(level, ranked.size());
      boolean closes = closing && hasEnded(level);
      for (int place = 0; place < ranked.size(); place++) {
        Result result = ranked.get(place);
        Run longer = lengths.at(level + 1, result.run().trial(), result.run().candidate());
        double seconds = MARGIN * result.secondsOf(longer);
        boolean isDue =
            (highest.equals(Optional.of(result)) ? 0 : place) < quota
                || (place == 0 && secondsLeft < LAST_CALL * seconds)
                || (closes
                    && place * PROMOTED_ONE_IN_AT_THE_CLOSE < ranked.size()
                    && isOwedMore(result, secondsLeft));
        boolean fits =
            Double.isFinite(secondsLeft)
                ? seconds < secondsLeft
                : lengths.fixed() || Lengths.isShorterThanUsual(result.run(), MOST_LENGTH);
        if (isDue
            && fits
            && planned.stream()
                .noneMatch(run -> run.trial() == longer.trial() && run.level() >= longer.level())) {
          return Optional.of(longer);
        }
      }
    }
    return Optional.empty();
  }

  private boolean isOwedMore(Result result, double secondsLeft) {
    return lengths.fixed()
        || Double.isFinite(secondsLeft)
        || Lengths.isShorterThanUsual(result.run(), LEAST_LENGTH);
  }

  /** Where longer runs have overfitted, only a new leader gets one. */
  private int quota(int level, int compared) {
    boolean overfits =
        !lengths.fixed() && !ranked(level + 1).isEmpty() && !beatsTheLevelBelow(level + 1);
    return Math.min(overfits ? 1 : compared, compared / PROMOTED_ONE_IN);
  }

  private boolean beatsTheLevelBelow(int level) {
    List<Result> below = ranked(level - 1);
    return below.isEmpty()
        || ranked(level).stream()
            .anyMatch(result -> Result.BY_SCORE.compare(result, below.get(0)) < 0);
  }

  private boolean hasFailed(int trial) {
    return results.stream().anyMatch(result -> result.run().trial() == trial && result.failed());
  }

  /** Whether all runs up to a level have their results. */
  private boolean hasEnded(int level) {
    return planned.stream().filter(run -> run.level() <= level).count()
        == results.stream().filter(result -> result.run().level() <= level).count();
  }

  private Optional<Run> newTrial(double secondsLeft, Random random) {
    boolean explores = trials.size() < RANDOM_AT_FIRST || random.nextInt(3) == 0;
    boolean hasTime =
        ranked(0).stream()
                .mapToDouble(result -> MARGIN * result.outcome().seconds())
                .min()
                .orElse(0)
            < secondsLeft;
    Supplier<Optional<Run>> far =
        () -> hasTime ? space.anywhere(random).map(choice -> first(0, choice)) : Optional.empty();
    return untriedStart()
        .map(choice -> first(0, choice))
        .or(() -> calmerTwin(secondsLeft))
        .or(() -> explores ? far.get() : Optional.empty())
        .or(() -> neighbour(secondsLeft, random))
        .or(far);
  }

  private Optional<Settings> untriedStart() {
    boolean hopeless =
        results.size() >= UNSOUND_BEFORE_RESCUE && results.stream().noneMatch(Result::isSound);
    return Stream.concat(
            space.starts().stream(), space.rescue().filter(unused -> hopeless).stream())
        .filter(
            choice -> trials.values().stream().noneMatch(tried -> tried.choice().equals(choice)))
        .findFirst();
  }

  /**
   * A longer run tends to want a lower rate, so the first at each new length is also tried with
   * one.
   */
  private Optional<Run> calmerTwin(double secondsLeft) {
    Optional<Run> pioneer = planned.stream().max(Comparator.comparingInt(Run::level));
    return pioneer
        .filter(
            run ->
                results.stream()
                    .anyMatch(
                        shorter ->
                            shorter.run().trial() == run.trial()
                                && shorter.run().level() < run.level()
                                && MARGIN * shorter.secondsOf(run) < secondsLeft))
        .flatMap(run -> space.calmer(run.candidate()).map(choice -> first(run.level(), choice)));
  }

  /**
   * At the leader's length if there is time: shorter runs would only lead to rates that are too
   * high for it.
   */
  private Optional<Run> neighbour(double secondsLeft, Random random) {
    if (results.stream().allMatch(Result::failed)) {
      List<Space.Candidate> tried = List.copyOf(trials.values());
      Space.Candidate any = tried.get(random.nextInt(tried.size()));
      return space.near(any, any, near -> true, random).map(choice -> first(0, choice));
    }
    int highest =
        results.stream()
            .filter(result -> !result.failed())
            .min(Result.RANK)
            .orElseThrow()
            .run()
            .level();
    for (int level = highest; level >= 0; level--) {
      List<Result> best = ranked(level).stream().limit(PARENTS).toList();
      if (best.isEmpty()) {
        continue;
      }
      Result parent = best.get(random.nextBoolean() ? 0 : random.nextInt(best.size()));
      Run from = parent.run();
      Predicate<Space.Candidate> isWanted =
          near -> {
            Run run = lengths.at(from.level(), 0, near);
            return run.work() <= MOST_GROWTH * from.work()
                && MARGIN * parent.secondsOf(run) < secondsLeft
                && random.nextDouble() < moves.chance(from.candidate(), near);
          };
      Optional<Settings> choice =
          space.near(
              from.candidate(),
              best.get(random.nextInt(best.size())).run().candidate(),
              isWanted,
              random);
      if (choice.isPresent()) {
        Run child = first(level, choice.get());
        moves.begun(child, parent);
        return Optional.of(child);
      }
    }
    return Optional.empty();
  }

  private Run first(int level, Settings choice) {
    int number = trials.keySet().stream().max(Comparator.naturalOrder()).orElse(0) + 1;
    return run(level, number, choice);
  }

  private Run run(int level, int trial, Settings choice) {
    return lengths.at(level, trial, trials.computeIfAbsent(trial, unused -> space.take(choice)));
  }
}
