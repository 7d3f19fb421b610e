package io.leancd.core.internal.check;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.leancd.api.DataSet;
import io.leancd.core.internal.infer.InferenceJob;
import io.leancd.core.internal.likelihood.ClassProbabilities;
import java.util.Optional;

/** Holds a model's error on its target against that of always naming the commonest class. */
record PredictionCheck(InferenceJob job, Findings findings) {
  private static final int MOST_ROWS = 2000;
  private static final double LEAST_AUC = 0.6;

  /** The error is that of {@code heldOut}, if any. */
  void judge(DataSet real, Optional<DataSet> heldOut, long key) {
    ClassProbabilities found = job.predict(Cloud.some(heldOut.orElse(real), MOST_ROWS, key));
    Multiset<Integer> classes =
        HashMultiset.create(found.labelled().mapToObj(row -> found.labels()[row]).toList());
    if (classes.isEmpty()) {
      return;
    }
    double error = found.error().orElseThrow();
    double blind =
        1
            - classes.entrySet().stream().mapToDouble(Multiset.Entry::getCount).max().orElseThrow()
                / classes.size();
    findings.figure("class_error", error);
    found.auc().ifPresent(auc -> findings.figure("auc", auc));
    findings.say(
        Findings.PREDICTION,
        "The target is predicted wrongly in %s%% of %s %s rows; always naming the commonest class"
            + " errs in %s%%.",
        100 * error,
        classes.size(),
        heldOut.isPresent() ? "held-out" : "real",
        100 * blind);
    // A rare class can be ranked well and yet never be the likeliest.
    if (error >= blind && found.auc().orElse(1) < LEAST_AUC) {
      findings.warn(
          "no-better-than-guessing",
          "The model predicts its target no better than the commonest class does (AUC %s); train"
              + " for more `epochs` or with `objective=hybrid`, unless the other columns say"
              + " nothing of it.",
          found.auc().orElseThrow());
    }
  }
}
