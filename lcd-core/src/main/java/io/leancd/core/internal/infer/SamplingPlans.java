package io.leancd.core.internal.infer;

import io.leancd.core.internal.likelihood.Enumeration;
import io.leancd.core.internal.likelihood.ExactDraws;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Chooses how one model is sampled, and remembers it. A choice depends on the model alone, and not
 * on a seed.
 */
public final class SamplingPlans {
  private static final String TEMPER =
      "train with `trainer=ptt`, whose models are sampled by way of their training, or give more"
          + " `sample.steps`";

  private static final int LONGEST_GIBBS = 4000;
  private static final int LONGEST_CLIMB = 16_000;

  /** Without a ladder a long climb seldom succeeds where a short one has not. */
  private static final int LONGEST_COOLING = 4000;

  private final Map<List<Object>, SamplingPlan> made = new ConcurrentHashMap<>();

  /** The plan that a job's settings ask for. */
  public SamplingPlan of(InferenceJob job) {
    InferenceOptions.Drawing options = job.options().drawing();
    if (options.method() == InferenceOptions.Method.GIBBS) {
      return SamplingPlan.gibbs(options.steps());
    }
    return remembered(
        List.of(options.method(), options.temperature()),
        () ->
            switch (options.method()) {
              case EXACT -> exact(job);
              case TEMPERING -> Tempering.plan(job, LONGEST_CLIMB);
              default -> chosen(job);
            });
  }

  /**
   * One that takes at most about so many steps, and does not ask whether plain chains mix in them.
   */
  public static SamplingPlan brief(InferenceJob job, int steps) {
    InferenceOptions.Drawing options = job.options().drawing();
    return options.method() == InferenceOptions.Method.GIBBS
        ? SamplingPlan.gibbs(options.steps())
        : drawingInEquilibrium(job, steps).orElse(SamplingPlan.gibbs(steps));
  }

  /** For a model with a ladder, one whose chains begin in equilibrium. */
  Optional<SamplingPlan> byLadder(InferenceJob job) {
    return job.model().ladder().isEmpty()
        ? Optional.empty()
        : Optional.of(remembered(List.of(), () -> inEquilibrium(job, LONGEST_CLIMB).orElseThrow()));
  }

  /** Two jobs may both make it, since either can be cancelled. */
  private SamplingPlan remembered(List<Object> key, Supplier<SamplingPlan> plan) {
    SamplingPlan known = made.get(key);
    if (known == null) {
      known = plan.get();
      made.put(key, known);
    }
    return known;
  }

  private static Optional<SamplingPlan> drawingInEquilibrium(InferenceJob job, int longestClimb) {
    return job.options().drawing().canTemper(job.model())
        ? inEquilibrium(job, longestClimb)
        : Optional.empty();
  }

  /** For an RBM. */
  private static Optional<SamplingPlan> inEquilibrium(InferenceJob job, int longestClimb) {

    if (Enumeration.isQuick(job.model().bottom())) {
      return Optional.of(exact(job));
    }
    return job.model().ladder().isEmpty()
        ? Optional.empty()
        : Tempering.fromTraining(job).or(() -> Optional.of(Tempering.plan(job, longestClimb)));
  }

  private static SamplingPlan chosen(InferenceJob job) {
    return drawingInEquilibrium(job, LONGEST_CLIMB)
        .orElseGet(
            () -> {
              Mixing mixing = Mixing.of(job, job.options().drawing().steps(), LONGEST_GIBBS);
              SamplingPlan plain = SamplingPlan.gibbs(mixing.steps());
              if (mixing.isMixed()) {
                return plain;
              }
              return Optional.of(job)
                  .filter(own -> own.options().drawing().canTemper(own.model()))
                  .map(own -> Tempering.plan(own, LONGEST_COOLING))
                  .filter(tempered -> tempered.warning().isEmpty())
                  .orElse(plain.unmixed(mixing.inWords(), TEMPER));
            });
  }

  private static SamplingPlan exact(InferenceJob job) {
    ExactDraws draws = new ExactDraws(job.bottom().parameters(), job.sweep());
    return new SamplingPlan(
        Optional.of(
            (user, first, groups) ->
                draws.draw(
                    user.bottom(),
                    first * SamplingPlan.GROUP,
                    groups * SamplingPlan.GROUP,
                    Address.of(user.options().seed(), Purpose.TEMPERING, 1))),
        1,
        1,
        "exact, independent draws",
        Optional.empty());
  }
}
