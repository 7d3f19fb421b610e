package io.leancd.core.tuning;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.LcdException;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.Cluster;
import io.leancd.api.spi.Plugins;
import io.leancd.core.Training;
import io.leancd.core.internal.gibbs.EngineContext;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/**
 * Searches for the settings that suit some rows. Immutable: each method returns a new description.
 *
 * <pre>{@code
 * Search search = Tuning.on(rows).validation(heldOut).minutes(5).run();
 * Model model = search.model();
 * }</pre>
 *
 * <p>A training's setting that is given stays as it is. Unless {@link #vary} names others, the
 * search varies the size, rate, penalties, Gibbs steps, batch and optimizer. It always varies the
 * epochs, unless they are given.
 */
public final class Tuning {
  /** Begins the key that holds the values to try of a training's setting. */
  public static final String VARY = "tune.vary";

  public static final Setting<Double> MINUTES =
      Setting.real(
              "tune.minutes",
              "Time for the search, unless trials are counted",
              "above 0 and at most 1e6",
              x -> x > 0 && x <= 1e6)
          .orElse(5.0)
          .neutral();
  public static final Setting<Integer> TRIALS =
      Setting.integer(
              "tune.trials",
              "Settings to try, in place of a time; the seed then decides the outcome",
              1,
              Budget.MOST_TRIALS)
          .neutral();
  public static final Setting<List<Long>> SEEDS =
      Setting.seed(
              "tune.seeds",
              "Seeds over which each trial's score is averaged; the search's own unless set")
          .list();
  static final Setting<Integer> AT_ONCE =
      Setting.integer(
              "tune.at-once",
              "Most runs in progress when trials are counted; more fill a larger cluster, but learn"
                  + " less from each other",
              1,
              Budget.MOST_TRIALS)
          .orElse(8);

  private static final int HELD_OUT_ONE_IN = 5;

  private final DataSet rows;
  private final Optional<DataSet> heldOut;
  private final EngineContext context;
  private final Optional<Path> folder;
  private final Monitor monitor;

  private Tuning(
      DataSet rows,
      Optional<DataSet> heldOut,
      EngineContext context,
      Optional<Path> folder,
      Monitor monitor) {
    this.rows = rows;
    this.heldOut = heldOut;
    this.context = context;
    this.folder = folder;
    this.monitor = monitor;
  }

  public static Tuning on(DataSet rows) {
    return new Tuning(
        rows,
        Optional.empty(),
        new EngineContext(Settings.defaults(), Plugins.installed()),
        Optional.empty(),
        Monitor.SILENT);
  }

  public static Tuning on(float[][] rows) {
    return on(DataSet.of(rows));
  }

  /**
   * A search's own settings. It also takes those of a {@link Training}, and any of them under
   * {@link #VARY}.
   */
  public static List<Setting<?>> knownSettings() {
    return List.of(MINUTES, TRIALS, SEEDS, AT_ONCE);
  }

  /**
   * The rows by which trials are ranked. Without them, a fifth of the others is held out at random.
   */
  public Tuning validation(DataSet others) {
    return new Tuning(rows, Optional.of(others), context, folder, monitor);
  }

  /** Adds settings, which replace earlier ones with the same keys. */
  public Tuning settings(Settings settings) {
    return new Tuning(
        rows, heldOut, context.with(context.settings().overriddenBy(settings)), folder, monitor);
  }

  public Tuning set(String key, Object value) {
    return settings(Settings.defaults().with(key, value));
  }

  /** The setting {@code tune.minutes}. What fits in them depends on the machine. */
  public Tuning minutes(double most) {
    return set(MINUTES.key(), most);
  }

  /** The setting {@code tune.trials}. The outcome is then the same on any threads or cluster. */
  public Tuning trials(int count) {
    return set(TRIALS.key(), count);
  }

  /**
   * Searches over this setting, and over no other that is not named so.
   *
   * @param values a list, or text: {@code "16,32"}, a range {@code "0.01..1"}, or {@code "auto"}
   *     for the usual values
   */
  public Tuning vary(String key, Object values) {
    return set(VARY + "." + key, values);
  }

  /** Hears of progress and of each new leader, and can cancel. */
  public Tuning monitor(Monitor listener) {
    return new Tuning(rows, heldOut, context, folder, listener);
  }

  /** The plugins to choose from, in place of those on the class path. */
  public Tuning plugins(Plugins plugins) {
    return new Tuning(rows, heldOut, context.with(plugins), folder, monitor);
  }

  /** Shares the trials among a cluster, in place of this machine's threads. */
  public Tuning cluster(Cluster workers) {
    return new Tuning(rows, heldOut, context.with(workers), folder, monitor);
  }

  /**
   * A folder, which exists, for {@code trials.jsonl} and the leader's {@code model.safetensors}. A
   * search that finds its trials there goes on from them, under the same budget or another.
   */
  public Tuning folder(Path path) {
    return new Tuning(rows, heldOut, context, Optional.of(path), monitor);
  }

  /**
   * Checks the rows, the settings and the folder without training or writing.
   *
   * @throws BadInputException for whatever {@link #run} would refuse at its start
   */
  public void check() {
    prepare();
  }

  /**
   * Searches, on helpers that have ended when this returns. If the check distrusts every model, the
   * monitor is warned and the best of them wins.
   *
   * @throws BadInputException for bad rows or settings
   * @throws LcdException if every trial fails
   * @throws CancellationException if the monitor cancels or the thread is interrupted
   */
  public Search run() {
    return prepare().run(monitor);
  }

  private PreparedSearch prepare() {
    if (heldOut.isPresent()) {
      return new PreparedSearch(rows, heldOut.get(), context, folder);
    }
    int held = rows.rows() / HELD_OUT_ONE_IN;
    if (held == 0) {
      throw new BadInputException(
          "%d rows are too few to hold some out; give validation rows.".formatted(rows.rows()));
    }
    int[] order =
        Address.permutation(
            Address.of(context.settings().get(TrainingSettings.SEED), Purpose.TUNING, -1),
            rows.rows());
    return new PreparedSearch(
        rows.select(Arrays.stream(order).skip(held).sorted().toArray()),
        rows.select(Arrays.stream(order).limit(held).sorted().toArray()),
        context,
        folder);
  }
}
