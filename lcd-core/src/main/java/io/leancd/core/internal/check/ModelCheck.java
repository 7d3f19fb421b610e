package io.leancd.core.internal.check;

import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.api.Warning;
import io.leancd.core.internal.infer.Features;
import io.leancd.core.internal.infer.InferenceJob;
import io.leancd.core.internal.infer.Samples;
import io.leancd.core.internal.infer.SamplingPlan;
import io.leancd.core.internal.infer.SamplingPlans;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.likelihood.GapDensity;
import io.leancd.core.internal.plan.Objective;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import java.util.Optional;

/** Puts a model through all tests. */
public record ModelCheck(InferenceJob job, Effort effort, Findings findings) {
  /** The rows that are given to the model. */
  private static final int MOST_ROWS = 500;

  /** Takes checked rows. Without {@code sampled}, the model's own samples are not judged. */
  public void judge(DataSet real, Optional<DataSet> heldOut, boolean sampled) {
    Model model = job.model();
    Units units = model.bottom().visible();
    if (units.classes() > 0) {
      new PredictionCheck(job, findings).judge(real, heldOut, key(2));
    }
    if (Objective.onlyPredicts(model)) {
      findings.say(
          Findings.LIKELIHOOD,
          "The model was trained mainly to predict, so its likelihood and samples are not judged.");
      return;
    }
    SampleCheck samples = new SampleCheck(units, real, !units.isContinuous(), effort.seed());
    boolean states = Density.areStates(real, units);
    if (model.fittedSteps().isPresent()) {
      findings.say(
          Findings.LIKELIHOOD,
          "The model was fitted to short chains, so its likelihood says nothing of its samples.");
    } else if (model.layers().size() > 1 && effort.brief()) {
      findings.say(
          Findings.LIKELIHOOD, "A brief check leaves out the bound on a stack's likelihood.");
    } else {
      new LikelihoodCheck(model, job.density(), effort, job.sweep())
          .judge(
              states ? real : samples.withGaps(),
              heldOut.map(
                  rows -> Density.areStates(rows, units) ? rows : Cloud.drawn(some(rows), key(0))),
              findings);
      if (!states) {
        findings.say(Findings.LIKELIHOOD, "For this, each fraction was drawn as 0 or 1.");
      }
    }
    if (sampled) {
      judgeSamples(samples);
    }
    // Binary samples and rows of probabilities have energies on different scales.
    Energies energies =
        new Energies(
            energies(Optional.of(real)),
            energies(heldOut),
            energies(findings.samples().filter(drawn -> states)));
    findings.say(Findings.COPYING, "%s", energies.verdict());
    findings.plot(energies.plot());
    energies
        .warning()
        .ifPresent(
            sign ->
                findings.warn(
                    "overfitting",
                    "The model may be overfitting: %s; %s.",
                    sign,
                    Remedies.of(model).forCopying()));
    for (int layer = 0; layer < model.layers().size(); layer++) {
      new Activity(
              model.layers().size() == 1 ? "hidden units" : "hidden units of layer " + layer,
              DataSet.of(new Features(job, some(real), layer).stream().toArray(float[][]::new)),
              model.bottom().hiddenType().isContinuous())
          .judge(samples.hasStructure(), findings);
    }
  }

  private void judgeSamples(SampleCheck check) {
    SamplingPlan plan =
        effort.brief() ? SamplingPlans.brief(job, effort.steps()) : job.plans().of(job);
    Cloud drawn =
        check.cloud(draw(plan, effort.samples(), Optional.empty()), plan.effectiveShare());
    findings.drew(drawn.rows());
    findings.say(Findings.CHAINS, "The samples are %s.", plan.description());
    Remedies usual = Remedies.of(job.model());
    Remedies remedies =
        effort.brief() && plan.starts().isEmpty() ? usual.afterShortChains() : usual;
    Optional<Warning> unmixed = plan.warning().filter(unused -> !effort.brief());
    if (job.model().fittedSteps().isEmpty() && check.canJudge(drawn)) {
      int steps = plan.starts().isPresent() ? Math.min(effort.steps(), MOST_ROWS) : plan.steps();
      Cloud fromRows =
          check.cloud(
              draw(
                  SamplingPlan.gibbs(steps),
                  effort.chainsFromRows(),
                  Optional.of(check.withGaps())),
              1);
      Regions.Shares shares = check.regions().between(fromRows, drawn);
      findings.figure("chains_share_gap", shares.gap());
      findings.say(
          Findings.CHAINS,
          "Chains that took %s steps from real rows %s them: the region that differs most has %s of"
              + " those and %s of the samples.",
          steps,
          shares.severity() > 0 ? "disagree with" : "agree with",
          Findings.percent(shares.expected()),
          Findings.percent(shares.found()));
      // Samples from equilibrium need no mixing: if they disagree, the model's shares are wrong.
      if (shares.severity() > 0 && plan.starts().isEmpty() && unmixed.isEmpty()) {
        unmixed =
            Optional.of(
                new Warning(
                    "not-mixed",
                    "After %s steps, a cluster has %s of the chains from real rows but %s of those from noise, so the model's own shares are unknown; %s."
                        .formatted(
                            steps,
                            Findings.percent(shares.expected()),
                            Findings.percent(shares.found()),
                            remedies.forShares())));
      }
    }
    unmixed.ifPresent(findings::warn);
    check.judge(drawn, remedies, findings);
  }

  private DataSet draw(SamplingPlan plan, int count, Optional<DataSet> from) {
    return DataSet.of(
        new Samples(
                job,
                Optional.of(plan),
                0,
                Cloud.fitting(count, job.model().bottom().visible().size()),
                from)
            .stream().toArray(float[][]::new));
  }

  private double[] energies(Optional<DataSet> rows) {
    return rows.map(
            all ->
                job.freeEnergies(
                    GapDensity.drawn(job.prepared().bottom(), some(all), key(4), job.sweep())))
        .orElse(new double[0]);
  }

  private DataSet some(DataSet rows) {
    int widest =
        job.model().layers().stream().mapToInt(Rbm::hiddenSize).reduce(rows.columns(), Math::max);
    return Cloud.some(rows, Cloud.fitting(MOST_ROWS, widest), key(1));
  }

  private long key(int use) {
    return Address.with(Address.of(effort.seed(), Purpose.CHECK, -3), use);
  }
}
