package io.leancd.core.internal.infer;

import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.core.internal.CheckedData;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.likelihood.Density;
import io.leancd.core.internal.likelihood.FreeEnergy;
import io.leancd.core.internal.stack.Stacks;
import java.util.Arrays;

/** Each row's free energy: exact under an RBM, variational under a stack. */
public final class FreeEnergies {
  private FreeEnergies() {}

  public static double[] ofMutants(InferenceJob job, Mutants mutants) {
    return job.model().kind() == Model.Kind.RBM
        ? mutants.freeEnergies(Parameters.of(job.model().bottom()), job.sweep())
        : of(job, mutants);
  }

  public static double[] of(InferenceJob job, DataSet data) {
    CheckedData.requireFit(data, job.visible(), false);
    if (job.model().kind() == Model.Kind.RBM) {
      return FreeEnergy.ofRows(Parameters.of(job.model().bottom()), data, job.sweep());
    }
    Density density = Stacks.open(job.model(), job.context()).density();
    return Arrays.stream(density.logWeights(data, job.sweep()).values())
        .map(weight -> -weight)
        .toArray();
  }
}
