package io.leancd.core.internal.units;

import io.leancd.api.HiddenType;
import io.leancd.core.internal.random.Address;
import java.util.Optional;

/** A hidden layer: all that depends on its {@link HiddenType}. */
public abstract class HiddenLayer extends Layer {
  HiddenLayer(HiddenType type, int size) {
    super(type.units(size));
  }

  /** Keeps the live, padded rows of the units' potential. */
  public static HiddenLayer of(HiddenType type, int size, float[][] potential) {
    return UnitTypes.layer(type, size, potential);
  }

  /** One unit without a potential, which can only say what states its type has. */
  public static HiddenLayer statesOf(HiddenType type) {
    return of(type, 1, new float[type.parameters().size()][0]);
  }

  /** Gives the potential the shape at which a training starts, if that is not a γ of 1. */
  public void begin() {}

  /**
   * Writes real states from two to sixteen times as widely spread as training holds them over the
   * data.
   */
  public final void scatter(long key, float[] out) {
    Address.normals(key, out);
    float spread = 2 << (Address.with(key, 0) >>> 62);
    for (int unit = 0; unit < out.length; unit++) {
      out[unit] = unit < units().size() ? Math.max(lowest(), spread * out[unit]) : 0;
    }
  }

  /** The least state. */
  float lowest() {
    return -Float.MAX_VALUE;
  }

  float highest() {
    return Float.MAX_VALUE;
  }

  /** Whether a number is a state, or a mean of states. */
  public final boolean spans(float value) {
    return value >= lowest() && value <= highest();
  }

  /** Completes "give" in a message, for what {@link #spans}. */
  public String span() {
    return "a number";
  }

  /** The point about which the states can be mirrored, if there is one. */
  public Optional<Float> centre() {
    return Optional.of((lowest() + highest()) / 2);
  }

  /**
   * Writes one chain's {@link #mean}, and the slopes of its {@link #logPartition} in each row of
   * the potential. For a γ, that is the mean of {@code −h² / 2} on its side. The padding is left
   * undefined.
   */
  abstract void moments(float[] inputs, Field field, int chain, float[] means, float[][] slopes);

  /** Writes the variances of one chain's states. */
  public abstract void variance(float[] inputs, Field field, int chain, float[] out);
}
