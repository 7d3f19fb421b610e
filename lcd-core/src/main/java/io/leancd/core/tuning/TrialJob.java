package io.leancd.core.tuning;

import io.leancd.api.DataSet;
import io.leancd.api.LcdException;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Warning;
import io.leancd.api.spi.Cluster;
import io.leancd.api.spi.Plugins;
import io.leancd.core.ModelFiles;
import io.leancd.core.Training;
import io.leancd.core.Verdict;
import io.leancd.core.internal.share.Portable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes the runs of a search, wherever a cluster puts them.
 *
 * @param given the user's settings
 * @param seeds each run trains with all of them, and keeps the first one's model
 * @param predicts whether models are ranked by a target's error
 */
record TrialJob(
    Portable<DataSet> rows,
    Portable<DataSet> heldOut,
    Portable<Settings> given,
    Portable<Plugins> plugins,
    List<Long> seeds,
    boolean predicts)
    implements Cluster.Job<TrialJob.Request, TrialJob.Answer> {
  record Request(Portable<Settings> settings, long updates) implements Serializable {
    Request(Run run) {
      this(Portable.of(run.settings()), run.updates());
    }
  }

  record Answer(Outcome outcome, @Nullable Portable<Model> model) implements Serializable {}

  /** The training with the first seed. */
  Training training() {
    return Training.on(rows.get())
        .validation(heldOut.get())
        .plugins(plugins.get())
        .settings(given.get())
        .seed(seeds.get(0));
  }

  @Override
  public Answer run(Request request, int threads, Monitor monitor) {
    long start = System.nanoTime();
    List<Model> first = new ArrayList<>();
    List<Score> scores = new ArrayList<>();
    Map<String, Warning> faults = new LinkedHashMap<>();
    try {
      for (long seed : seeds) {
        Settings engine =
            Settings.defaults()
                .with(TrainingSettings.SEED, seed)
                .with(TrainingSettings.THREADS, threads);
        Model model =
            training()
                .settings(request.settings().get())
                .settings(engine)
                .monitor(new Hushed(monitor, true))
                .run();
        Scoring scoring =
            new Scoring(
                rows.get(),
                heldOut.get(),
                engine,
                plugins.get(),
                new Hushed(monitor, false),
                request.updates());
        Verdict verdict = scoring.check(model);
        verdict.warnings().forEach(fault -> faults.putIfAbsent(fault.code(), fault));
        Score score = predicts ? scoring.predictions(model) : scoring.likelihood(model, verdict);
        if (!Double.isFinite(score.value())) {
          throw new LcdException(
              "The model gives the held-out rows no finite likelihood; try a lower `rate`.");
        }
        scores.add(score);
        if (first.isEmpty()) {
          first.add(model);
        }
      }
    } catch (LcdException failure) {
      return failed(String.valueOf(failure.getMessage()), start);
    } catch (OutOfMemoryError garbageByNow) {
      return failed(
          "The run did not fit in memory; give Java more, or run fewer at once with `threads`.",
          start);
    }
    return new Answer(
        new Outcome(
            Score.overSeeds(scores),
            List.copyOf(faults.values()),
            ModelFiles.parametersHash(first.get(0)),
            secondsSince(start)),
        Portable.of(first.get(0)));
  }

  private static Answer failed(String why, long start) {
    return new Answer(
        new Outcome(null, List.of(new Warning("failed", why)), "", secondsSince(start)), null);
  }

  private static double secondsSince(long nanos) {
    return (System.nanoTime() - nanos) / 1e9;
  }

  /**
   * A training's warnings are about the user's rows and settings. Those of a check are the trial's
   * result.
   */
  private record Hushed(Monitor outer, boolean warns) implements Monitor {
    @Override
    public void warning(String code, String message) {
      if (warns) {
        outer.warning(code, message);
      }
    }

    @Override
    public boolean isCancelled() {
      return outer.isCancelled();
    }
  }
}
