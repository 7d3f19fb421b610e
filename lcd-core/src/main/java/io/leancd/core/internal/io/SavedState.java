package io.leancd.core.internal.io;

import io.leancd.api.BadInputException;
import io.leancd.api.spi.States;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Copies the state of training into a checkpoint, or back. Each part names its live arrays in one
 * method that serves both ways, so that saving and restoring cannot drift apart.
 */
public final class SavedState {
  private final Map<String, Tensor> tensors;
  private final String prefix;
  private final boolean restoring;

  SavedState(Map<String, Tensor> tensors, String prefix, boolean restoring) {
    this.tensors = tensors;
    this.prefix = prefix;
    this.restoring = restoring;
  }

  /**
   * True if the arrays are being overwritten, so that what derives from them must be made again.
   */
  public boolean isRestoring() {
    return restoring;
  }

  /** The same state, with a prefix for the names of one part. */
  public SavedState under(String part) {
    return new SavedState(tensors, prefix + part + ".", restoring);
  }

  /**
   * Whether a checkpoint that is being restored lacks a name, as that of an earlier release may.
   */
  public boolean lacks(String name) {
    return restoring && !tensors.containsKey(prefix + name);
  }

  /** The states of some blocks in the order of their chains, which no number of threads changes. */
  public void states(String name, List<States> blocks) {
    if (blocks.get(0).isReal()) {
      floats(
          name,
          blocks.stream()
              .flatMap(block -> Arrays.stream(block.values(), 0, block.chains()))
              .toArray(float[][]::new));
    } else {
      longs(
          name,
          blocks.stream()
              .flatMap(block -> Arrays.stream(block.bits(), 0, block.chains()))
              .toArray(long[][]::new));
    }
  }

  public void floats(String name, float[]... rows) {
    exchange(name, Tensor.matrix(rows)).ifPresent(saved -> saved.copyTo(rows));
  }

  public void longs(String name, long[]... rows) {
    exchange(name, Tensor.matrix(rows)).ifPresent(saved -> saved.copyTo(rows));
  }

  /** For state of any length: returns what was saved if restoring, else {@code current}. */
  public double[] doubles(String name, double... current) {
    if (restoring) {
      return saved(name).toDoubles();
    }
    tensors.put(prefix + name, Tensor.vector(current));
    return current;
  }

  private Optional<Tensor> exchange(String name, Tensor current) {
    if (!restoring) {
      tensors.put(prefix + name, current);
      return Optional.empty();
    }
    Tensor saved = saved(name);
    if (!saved.shape().equals(current.shape()) || !saved.dtype().equals(current.dtype())) {
      throw misfit(name);
    }
    return Optional.of(saved);
  }

  private Tensor saved(String name) {
    return Optional.ofNullable(tensors.get(prefix + name)).orElseThrow(() -> misfit(name));
  }

  private BadInputException misfit(String name) {
    return new BadInputException(
        "The checkpoint has no '%s%s' that fits this run; start a new run."
            .formatted(prefix, name));
  }
}
