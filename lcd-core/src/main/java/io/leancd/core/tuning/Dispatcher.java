package io.leancd.core.tuning;

import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.spi.Cluster;
import io.leancd.core.internal.share.Replies;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a cluster busy with a planner's runs. Under a time limit, the planner hears each result as
 * it comes. With counted trials it hears them in the order in which they would end on so many ideal
 * workers, whatever the real ones do, and so the seed alone decides the search.
 */
final class Dispatcher {
  private static final class Pending {
    final Run run;
    final double idealEnd;
    @Nullable CompletableFuture<Cluster.Reply<TrialJob.Answer>> reply;
    Optional<Outcome> outcome = Optional.empty();

    Pending(Run run, double idealEnd) {
      this.run = run;
      this.idealEnd = idealEnd;
    }
  }

  private final Planner planner;
  private final Journal journal;
  private final Budget budget;
  private final Cluster cluster;
  private final Monitor monitor;
  private final Replies replies;
  private final List<Pending> pending = new ArrayList<>();
  private final long start;
  private double idealTime;
  private boolean isLate;

  Dispatcher(Planner planner, Journal journal, Budget budget, Cluster cluster, Monitor monitor) {
    this.planner = planner;
    this.journal = journal;
    this.budget = budget;
    this.cluster = cluster;
    this.monitor = monitor;
    this.replies = new Replies(cluster, monitor);
    this.start = System.nanoTime() - (long) (1e9 * journal.elapsed());
  }

  void run(TrialJob job, Consumer<Result> newLeader) {
    if (budget.isTimed()) {
      for (Journal.Entry entry : journal.entries()) {
        Result earlier =
            new Result(
                planner.recall(entry.trial(), Settings.of(entry.settings()), entry.level()),
                entry.outcome());
        planner.record(earlier);
        journal.recall(earlier);
      }
    }
    try (Cluster.Session<TrialJob.Request, TrialJob.Answer> session = cluster.open(job)) {
      while (!isOutOfTime() && fill(session)) {
        awaitDue()
            .ifPresent(
                due -> {
                  pending.remove(due);
                  idealTime = due.idealEnd;
                  Result result = new Result(due.run, due.outcome.orElseThrow());
                  planner.record(result);
                  planner.leader().filter(result::equals).ifPresent(newLeader);
                });
      }
    }
    monitor.progress("tuning", 1, 1);
  }

  private double elapsed() {
    return (System.nanoTime() - start) / 1e9;
  }

  private boolean isOutOfTime() {
    return elapsed() >= budget.seconds() && planner.leader().isPresent();
  }

  private int width() {
    return budget.isTimed() ? Math.max(1, cluster.slots()) : budget.atOnce();
  }

  /** Begins runs while there is room, and says whether any is in progress. */
  private boolean fill(Cluster.Session<TrialJob.Request, TrialJob.Answer> session) {
    while (pending.size() < width()) {
      Optional<Run> next = planner.next(budget.seconds() - elapsed());
      if (next.isEmpty()) {
        break;
      }
      Run run = next.get();
      Pending begun = new Pending(run, idealTime + run.work());
      begun.outcome = journal.outcomeOf(run);
      if (begun.outcome.isPresent()) {
        journal.recall(new Result(run, begun.outcome.get()));
      } else {
        begun.reply = session.submit(new TrialJob.Request(run));
      }
      pending.add(begun);
    }
    return !pending.isEmpty();
  }

  /** The run that the planner hears of next; none if the time is up or more workers have joined. */
  private Optional<Pending> awaitDue() {
    int width = width();
    while (true) {
      pending.forEach(this::collect);
      Optional<Pending> due =
          budget.isTimed()
              ? pending.stream().filter(one -> one.outcome.isPresent()).findFirst()
              : pending.stream()
                  .min(Comparator.comparingDouble(one -> one.idealEnd))
                  .filter(one -> one.outcome.isPresent());
      if (due.isPresent() || isOutOfTime() || width() > width) {
        return due;
      }
      showProgress();
      replies.pause(
          CompletableFuture.anyOf(
              pending.stream()
                  .flatMap(one -> Stream.ofNullable(one.reply))
                  .toArray(CompletableFuture<?>[]::new)));
    }
  }

  private void collect(Pending one) {
    if (one.reply != null && one.reply.isDone()) {
      TrialJob.Answer answer = replies.take(one.reply);
      journal.add(new Result(one.run, answer.outcome()), answer.model(), elapsed());
      one.outcome = Optional.of(answer.outcome());
      one.reply = null;
    }
  }

  private void showProgress() {
    if (!isLate && elapsed() > budget.seconds()) {
      isLate = true;
      monitor.note("The time is up; the search ends with its first model.");
    }
    long total = budget.isTimed() ? (long) (1000 * budget.seconds()) : budget.trials();
    long done =
        budget.isTimed()
            ? (long) (1000 * elapsed())
            : planner.results().stream().map(result -> result.run().trial()).distinct().count();
    monitor.progress("tuning", Math.min(done, total), total + 1);
  }
}
