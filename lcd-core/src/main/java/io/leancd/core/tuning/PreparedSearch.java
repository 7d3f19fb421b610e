package io.leancd.core.tuning;

import com.google.common.hash.Hashing;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.LcdException;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.Cluster;
import io.leancd.core.Lcd;
import io.leancd.core.Training;
import io.leancd.core.internal.gibbs.EngineContext;
import io.leancd.core.internal.plan.Objective;
import io.leancd.core.internal.rows.CheckedData;
import io.leancd.core.internal.rows.Copies;
import io.leancd.core.internal.share.LocalCluster;
import io.leancd.core.internal.share.Portable;
import io.leancd.core.internal.units.UnitTypes;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A search whose rows, settings and folder have been checked. It runs once. */
final class PreparedSearch {
  private final Budget budget;
  private final TrialJob job;
  private final Space space;
  private final Planner planner;
  private final Journal journal;
  private final Cluster cluster;

  PreparedSearch(DataSet rows, DataSet heldOut, EngineContext context, Optional<Path> folder) {
    Settings all = context.settings();
    Settings given = all.filter(key -> !key.startsWith("tune."));
    all.filter(key -> key.startsWith("tune.") && !key.startsWith(Tuning.VARY + "."))
        .requireKnown(Tuning.knownSettings());
    budget = Budget.of(all);
    long seed = all.get(TrainingSettings.SEED);
    List<Long> seeds =
        all.find(Tuning.SEEDS).filter(list -> !list.isEmpty()).orElse(List.of(seed)).stream()
            .distinct()
            .toList();
    Function<Boolean, TrialJob> jobs =
        predicts ->
            new TrialJob(
                Portable.of(rows),
                Portable.of(heldOut),
                Portable.of(given),
                Portable.of(context.plugins()),
                seeds,
                predicts);
    List<Setting<?>> known = Training.knownSettings(context.plugins());
    space = new Space(jobs.apply(false).training(), given, all.under(Tuning.VARY), known);
    Units visible = UnitTypes.of(space.defaults(), rows);
    // Trials of several objectives are ranked alike.
    job =
        jobs.apply(
            visible.classes() > 0
                && (!given.asMap().containsKey("objective")
                    || Objective.of(space.defaults()).predicts()));
    if (job.predicts()) {
      Scoring.labelled(heldOut, visible);
    }
    planner =
        new Planner(
            space,
            new Lengths(space.fixesEpochs(), Copies.inAnEpoch(rows), rows.columns()),
            budget.trials(),
            seed);
    Set<String> neutral =
        known.stream()
            .filter(setting -> !setting.affectsModel())
            .map(Setting::key)
            .collect(Collectors.toSet());
    List<Object> identity =
        List.of(
            Lcd.version(),
            CheckedData.sha256(rows),
            CheckedData.sha256(heldOut),
            seed,
            seeds,
            space.axes(),
            space
                .defaults()
                .filter(
                    key ->
                        given.asMap().containsKey(key)
                            && !neutral.contains(key)
                            && !key.equals(TrainingSettings.SEED.key())));
    journal =
        new Journal(
            folder,
            Hashing.sha256().hashUnencodedChars(identity.toString()).toString().substring(0, 16));
    int tried = journal.entries().stream().mapToInt(Journal.Entry::trial).max().orElse(0);
    if (tried > budget.trials()) {
      throw new BadInputException(
          "The search already has %s trials, and fewer could lose its best model; set `tune.trials` to that or more."
              .formatted(tried));
    }
    cluster = context.cluster().orElseGet(() -> thisMachine(all));
  }

  /** Runs side by side use the processors better than threads within one. */
  private Cluster thisMachine(Settings settings) {
    int processors = Runtime.getRuntime().availableProcessors();
    int threads = Math.min(processors, settings.find(TrainingSettings.THREADS).orElse(processors));
    int slots = budget.isTimed() ? threads : Math.min(threads, budget.atOnce());
    return new LocalCluster(slots, threads / slots);
  }

  Search run(Monitor monitor) {
    if (!journal.entries().isEmpty()) {
      monitor.note("Resuming; runs done so far: %s.".formatted(journal.entries().size()));
    }
    if (space.axes().isEmpty()) {
      monitor.warning(
          "nothing-to-vary",
          "Every setting that a search varies is given, so there is only one trial; remove some, or"
              + " name those to vary.");
    }
    new Dispatcher(planner, journal, budget, cluster, monitor)
        .run(
            job,
            leader ->
                monitor.note(
                    "In the lead: %s."
                        .formatted(new Trial(List.of(leader), leader, space, job.predicts()))));
    Result winner = planner.leader().orElseThrow(this::allFailed);
    Training training = job.training().settings(winner.run().settings()).monitor(monitor);
    Search search =
        new Search(
            journal.conclude(winner, training::run),
            training.resolve(),
            planner.results().stream()
                .collect(Collectors.groupingBy(result -> result.run().trial()))
                .values()
                .stream()
                .map(runs -> new Trial(runs, winner, space, job.predicts()))
                .toList(),
            job.predicts());
    if (budget.isTimed() && search.trials().size() == 1 && space.hasChoices()) {
      monitor.warning(
          "short-search",
          "The time sufficed for only one trial, so nothing was compared; raise `tune.minutes`.");
    }
    if (!winner.isSound()) {
      monitor.warning(
          "no-sound-trial",
          "The check distrusts the model of every trial, so the best is only the best of those; see"
              + " its faults, or search for longer.");
      winner.outcome().faults().forEach(fault -> fault.tell(monitor));
    }
    return search;
  }

  private LcdException allFailed() {
    return new LcdException(
        "Every trial failed. The first said: "
            + planner.results().stream()
                .filter(Result::failed)
                .findFirst()
                .orElseThrow()
                .outcome()
                .faults()
                .get(0)
                .message());
  }
}
