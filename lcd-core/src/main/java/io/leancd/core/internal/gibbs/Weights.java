package io.leancd.core.internal.gibbs;

import io.leancd.api.spi.RoundedWeights;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.FloatMatrix;
import io.leancd.core.internal.kernel.PackedMatrix;
import io.leancd.core.internal.kernel.SumKernels;
import org.jspecify.annotations.Nullable;

/**
 * The master weights rounded to 16 bits, in both directions, as samplers read them.
 *
 * <p>The quantum is the smallest power of two at which the largest weight fits, so it depends on
 * the master weights alone. After a change to those, call {@link #roundGroup} for every group, from
 * any threads, and then {@link #commit}.
 */
public final class Weights {
  /** The visible units that are rounded together. */
  public static final int GROUP = SumKernels.GROUP;

  private static final float FINEST_QUANTUM = 0x1p-40f;
  private static final int LARGEST_SUM = 1 << 30;

  private final float[][] master;
  private final int widest;
  private final int[] largestInGroup;
  private final Direction up;
  private final Direction down;
  private float quantum = FINEST_QUANTUM;
  private float largest;
  private long version;

  /** Keeps {@code parameters} as the master weights, and rounds them. */
  public Weights(Parameters parameters) {
    int visible = parameters.visible().size();
    int hidden = parameters.hiddenSize();
    master = parameters.weights();
    widest = Math.max(visible, hidden);
    largestInGroup = new int[States.padded(visible) / GROUP];
    up = new Direction(visible, hidden);
    down = new Direction(hidden, visible);
    roundAll();
  }

  /** From the visible layer to the hidden one. */
  public Direction up() {
    return up;
  }

  public Direction down() {
    return down;
  }

  public int groups() {
    return largestInGroup.length;
  }

  /** The largest magnitude of a master weight; NaN if one is. */
  public float largest() {
    return largest;
  }

  /** Rounds everything on the calling thread. */
  public void roundAll() {
    roundGroups();
    commit();
  }

  /** Rounds one group at the last quantum, which is nearly always the next one too. */
  public void roundGroup(int group) {
    int first = group * GROUP;
    int bits = 0;
    for (int i = first; i < Math.min(master.length, first + GROUP); i++) {
      bits = Math.max(bits, up.packed.setRow(i, master[i], 1 / quantum));
    }
    largestInGroup[group] = bits;
    up.packed.transposeGroup(first, down.packed);
    up.refreshFloats(first, Math.min(master.length, first + GROUP));
  }

  /** Settles the quantum, rounds again if that changed it, and announces the new weights. */
  public void commit() {
    int bits = 0;
    for (int groupBits : largestInGroup) {
      bits = Math.max(bits, groupBits);
    }
    largest = Float.intBitsToFloat(bits);
    float fitting = quantumFor(largest, widest);
    if (fitting != quantum) {
      quantum = fitting;
      roundGroups();
    }
    down.refreshFloats(0, down.inputs);
    version++;
  }

  /** The quantum at which a weight fits, as does any sum over a layer of {@code widest} units. */
  static float quantumFor(float largest, int widest) {
    int largestEntry = Math.min(PackedMatrix.LARGEST, LARGEST_SUM / widest);
    float fitting = FINEST_QUANTUM;
    while (largest > largestEntry * fitting) {
      fitting *= 2;
    }
    return fitting;
  }

  private void roundGroups() {
    for (int group = 0; group < groups(); group++) {
      roundGroup(group);
    }
  }

  /** The weights with a row for each unit of the layer that is given. */
  public final class Direction implements RoundedWeights {
    private final int inputs;
    private final int outputs;
    private final PackedMatrix packed;
    private volatile @Nullable FloatMatrix floats;

    private Direction(int inputs, int outputs) {
      this.inputs = inputs;
      this.outputs = outputs;
      this.packed = new PackedMatrix(inputs, outputs);
    }

    PackedMatrix packed() {
      return packed;
    }

    /** The same weights as floats, made when real states first need them and then kept up. */
    synchronized FloatMatrix floats() {
      FloatMatrix made = floats;
      if (made == null) {
        made = new FloatMatrix(inputs, outputs);
        packed.copyRows(0, inputs, quantum, made);
        floats = made;
      }
      return made;
    }

    private void refreshFloats(int from, int to) {
      FloatMatrix made = floats;
      if (made != null) {
        packed.copyRows(from, to, quantum, made);
      }
    }

    boolean isUpward() {
      return this == up;
    }

    /** The same weights the other way round. */
    Direction opposite() {
      return this == up ? down : up;
    }

    @Override
    public int inputs() {
      return inputs;
    }

    @Override
    public int outputs() {
      return outputs;
    }

    @Override
    public long version() {
      return version;
    }

    @Override
    public float quantum() {
      return quantum;
    }

    @Override
    public void copyRow(int input, int[] into) {
      packed.copyRow(input, into, outputs);
    }

    @Override
    public void copyColumn(int output, int[] into) {
      opposite().copyRow(output, into);
    }
  }
}
