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
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Each row's hidden probabilities. */
public final class Features {
  private final InferenceJob job;
  private final DataSet data;
  private final int layer;
  private final Split split;
  private final List<Stack.Recognition> blocks = new ArrayList<>();
  private final List<States> states = new ArrayList<>();
  private final float[][] latest;

  public Features(InferenceJob job, DataSet data) {
    this.job = job;
    this.data = data;
    layer = layer(job);
    CheckedData.requireFit(data, job.visible(), false);
    split =
        Split.of(
            Math.min(data.rows(), job.rowsAtOnce()),
            (double) job.visible().size() * job.model().bottom().hiddenSize() / Kernels.lanes(),
            job.workers());
    latest = new float[split.chains()][];
    IntFunction<Stack.Recognition> source = recognitions(job);
    boolean real = !data.isBinary() || job.visible().type() == Units.Type.GAUSSIAN;
    for (int block = 0; block < split.blocks(); block++) {
      blocks.add(source.apply(split.capacity()));
      states.add(
          real
              ? States.real(split.capacity(), data.columns())
              : States.binary(split.capacity(), data.columns()));
    }
  }

  public Stream<float[]> stream() {
    return job.stream(data.rows(), this::next);
  }

  private float[] next(int row) {
    if (row % latest.length == 0) {
      int count = Math.min(latest.length, data.rows() - row);
      job.workers()
          .run(split.blocks(), split.threads(), (block, thread) -> recognise(block, row, count));
      job.sweep().progress("transforming", row + count, data.rows());
    }
    return latest[row % latest.length];
  }

  /** Does one block's share of the {@code count} rows from {@code first}. */
  private void recognise(int block, int first, int count) {
    int offset = split.first(block, count);
    int size = split.size(block, count);
    read(data, first + offset, size, states.get(block));
    float[][] padded = blocks.get(block).probabilities(states.get(block), layer);
    for (int row = 0; row < size; row++) {
      latest[offset + row] =
          Arrays.copyOf(padded[row], job.model().layers().get(layer).hiddenSize());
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
