package io.leancd.core.internal.infer;

import io.leancd.api.DataSet;
import io.leancd.api.Warning;
import java.util.Optional;

/**
 * How a model's samples are made: where their chains begin, and how many Gibbs steps follow. It
 * holds nothing of a job, and so can serve many.
 *
 * @param starts equilibrium states; without them the chains begin at noise
 * @param effectiveShare about how many independent samples one is worth
 * @param description completes "The samples are"
 * @param warning if the chains may not have mixed
 */
public record SamplingPlan(
    Optional<Starts> starts,
    int steps,
    double effectiveShare,
    String description,
    Optional<Warning> warning) {
  /** States come in groups, so that sample n does not depend on how many are asked for. */
  public static final int GROUP = 128;

  /** An endless row of groups of equilibrium states. */
  @FunctionalInterface
  public interface Starts {
    /** The rows of the groups numbered from {@code first}. */
    DataSet of(InferenceJob job, int first, int groups);
  }

  /** Chains that take so many steps from noise. */
  public static SamplingPlan gibbs(int steps) {
    return new SamplingPlan(
        Optional.empty(),
        steps,
        1,
        "the states of their own chains after %s Gibbs steps from noise".formatted(steps),
        Optional.empty());
  }

  SamplingPlan unmixed(String sign, String remedy) {
    return new SamplingPlan(
        starts,
        steps,
        effectiveShare,
        description,
        Optional.of(
            new Warning(
                "not-mixed",
                "The chains have not mixed: %s. So the samples may miss clusters, or have them in the wrong shares; %s."
                    .formatted(sign, remedy))));
  }
}
