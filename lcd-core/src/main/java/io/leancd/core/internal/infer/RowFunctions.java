package io.leancd.core.internal.infer;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.CheckedData;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.engine.Split;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.likelihood.FreeEnergy;
import io.leancd.core.internal.stack.Stack;
import io.leancd.core.internal.stack.Stacks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** What a model says about each row by itself, with no random draw. */
public final class RowFunctions {
  private RowFunctions() {}

  public static double[] freeEnergy(InferenceJob job, DataSet data) {
    if (job.model().kind() != Model.Kind.RBM) {
      throw new BadInputException(
          "A %s has no free energy in closed form; evaluate it for a bound on its likelihood."
              .formatted(job.model().kind()));
    }
    CheckedData.requireFit(data, job.visible(), false);
    return FreeEnergy.ofRows(Parameters.of(job.model().bottom()), data, job.sweep());
  }

  /** Gives each row's hidden probabilities, in order. */
  public static void transform(InferenceJob job, DataSet data, Consumer<float[]> out) {
    int layer = layer(job);
    CheckedData.requireFit(data, job.visible(), false);
    int hidden = job.model().layers().get(layer).hiddenSize();
    Split split =
        Split.of(
            Math.min(data.rows(), job.rowsAtOnce()),
            (double) job.visible().size() * job.model().bottom().hiddenSize() / Kernels.lanes(),
            job.workers());
    IntFunction<Stack.Recognition> source = recognitions(job);
    boolean real = !data.isBinary() || job.visible().type() == Units.Type.GAUSSIAN;
    List<Stack.Recognition> blocks = new ArrayList<>();
    List<States> states = new ArrayList<>();
    for (int block = 0; block < split.blocks(); block++) {
      blocks.add(source.apply(split.capacity()));
      states.add(
          real
              ? States.real(split.capacity(), data.columns())
              : States.binary(split.capacity(), data.columns()));
    }
    for (int done = 0; done < data.rows(); ) {
      int first = done;
      float[][] features = new float[Math.min(split.chains(), data.rows() - first)][];
      job.workers()
          .run(
              split.blocks(),
              split.threads(),
              (block, thread) -> {
                int offset = split.first(block, features.length);
                int count = split.size(block, features.length);
                read(data, first + offset, count, states.get(block));
                float[][] padded = blocks.get(block).probabilities(states.get(block), layer);
                for (int row = 0; row < count; row++) {
                  features[offset + row] = Arrays.copyOf(padded[row], hidden);
                }
              });
      Arrays.stream(features).forEach(out);
      done += features.length;
      job.sweep().progress("transforming", done, data.rows());
    }
  }

  private static int layer(InferenceJob job) {
    int top = job.model().layers().size() - 1;
    int layer = job.settings().find(InferenceSettings.LAYER).orElse(top);
    if (layer > top) {
      throw new BadInputException(
          "Setting 'transform.layer' is %d, but layers count from 0 and this model's top one is %d."
              .formatted(layer, top));
    }
    return layer;
  }

  private static IntFunction<Stack.Recognition> recognitions(InferenceJob job) {
    if (job.model().kind() != Model.Kind.RBM) {
      return Stacks.open(job.model(), job.context())::recognition;
    }
    Parameters parameters = Parameters.of(job.model().bottom());
    return capacity -> {
      FreeEnergy energy = new FreeEnergy(parameters);
      float[][] probabilities = new float[capacity][parameters.hiddenBias().length];
      return (visible, layer) -> {
        for (int row = 0; row < visible.chains(); row++) {
          energy.given(visible, row).hiddenProbabilities(probabilities[row]);
        }
        return probabilities;
      };
    };
  }

  private static void read(DataSet data, int first, int count, States into) {
    into.resize(count);
    for (int row = 0; row < count; row++) {
      if (into.isReal()) {
        data.copyValues(first + row, into.values()[row]);
      } else {
        data.copyBits(first + row, into.bits()[row]);
      }
    }
  }
}
