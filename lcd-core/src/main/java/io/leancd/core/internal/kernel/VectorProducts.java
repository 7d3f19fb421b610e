package io.leancd.core.internal.kernel;

import static io.leancd.core.internal.kernel.Species.FLOATS;
import static io.leancd.core.internal.kernel.Species.LANES;
import static io.leancd.core.internal.kernel.SumKernels.LEAD;

import jdk.incubator.vector.FloatVector;

/**
 * {@link ProductKernels} on the Vector API. With more than eight accumulators the JIT spills them.
 */
final class VectorProducts implements ProductKernels {
  static ProductKernels create() {
    return new VectorProducts();
  }

  @Override
  public void addProduct(
      float[] panel, int from, int to, float[][] states, int chains, float[][] out, int at) {
    if (4 * LANES == PANEL) {
      // At this width two chains by four vectors are a third faster than four by two.
      for (int first = 0; first < chains; first += 2) {
        twoChains(panel, from, to, states, first, chains - 1, out, at);
      }
      return;
    }
    for (int first = 0; first < chains; first += 4) {
      for (int j = 0; j < PANEL; j += 2 * LANES) {
        fourChains(panel, j, from, to, states, first, chains - 1, out, at + j);
      }
    }
  }

  private static void twoChains(
      float[] panel,
      int from,
      int to,
      float[][] states,
      int first,
      int last,
      float[][] out,
      int at) {
    // A short last group does its last chain again.
    int chain1 = Math.min(first + 1, last);
    float[] states0 = states[first];
    float[] states1 = states[chain1];
    FloatVector a0 = FloatVector.fromArray(FLOATS, out[first], at);
    FloatVector b0 = FloatVector.fromArray(FLOATS, out[first], at + LANES);
    FloatVector c0 = FloatVector.fromArray(FLOATS, out[first], at + 2 * LANES);
    FloatVector d0 = FloatVector.fromArray(FLOATS, out[first], at + 3 * LANES);
    FloatVector a1 = FloatVector.fromArray(FLOATS, out[chain1], at);
    FloatVector b1 = FloatVector.fromArray(FLOATS, out[chain1], at + LANES);
    FloatVector c1 = FloatVector.fromArray(FLOATS, out[chain1], at + 2 * LANES);
    FloatVector d1 = FloatVector.fromArray(FLOATS, out[chain1], at + 3 * LANES);
    for (int row = from; row < to; row++) {
      FloatVector s0 = FloatVector.broadcast(FLOATS, states0[row]);
      FloatVector s1 = FloatVector.broadcast(FLOATS, states1[row]);
      FloatVector a = FloatVector.fromArray(FLOATS, panel, LEAD + row * PANEL);
      a0 = a0.add(a.mul(s0));
      a1 = a1.add(a.mul(s1));
      FloatVector b = FloatVector.fromArray(FLOATS, panel, LEAD + row * PANEL + LANES);
      b0 = b0.add(b.mul(s0));
      b1 = b1.add(b.mul(s1));
      FloatVector c = FloatVector.fromArray(FLOATS, panel, LEAD + row * PANEL + 2 * LANES);
      c0 = c0.add(c.mul(s0));
      c1 = c1.add(c.mul(s1));
      FloatVector d = FloatVector.fromArray(FLOATS, panel, LEAD + row * PANEL + 3 * LANES);
      d0 = d0.add(d.mul(s0));
      d1 = d1.add(d.mul(s1));
    }
    a0.intoArray(out[first], at);
    b0.intoArray(out[first], at + LANES);
    c0.intoArray(out[first], at + 2 * LANES);
    d0.intoArray(out[first], at + 3 * LANES);
    a1.intoArray(out[chain1], at);
    b1.intoArray(out[chain1], at + LANES);
    c1.intoArray(out[chain1], at + 2 * LANES);
    d1.intoArray(out[chain1], at + 3 * LANES);
  }

  private static void fourChains(
      float[] panel,
      int j,
      int from,
      int to,
      float[][] states,
      int first,
      int last,
      float[][] out,
      int at) {
    // A short last group does its last chain again.
    int chain1 = Math.min(first + 1, last);
    int chain2 = Math.min(first + 2, last);
    int chain3 = Math.min(first + 3, last);
    float[] states0 = states[first];
    float[] states1 = states[chain1];
    float[] states2 = states[chain2];
    float[] states3 = states[chain3];
    FloatVector a0 = FloatVector.fromArray(FLOATS, out[first], at);
    FloatVector b0 = FloatVector.fromArray(FLOATS, out[first], at + LANES);
    FloatVector a1 = FloatVector.fromArray(FLOATS, out[chain1], at);
    FloatVector b1 = FloatVector.fromArray(FLOATS, out[chain1], at + LANES);
    FloatVector a2 = FloatVector.fromArray(FLOATS, out[chain2], at);
    FloatVector b2 = FloatVector.fromArray(FLOATS, out[chain2], at + LANES);
    FloatVector a3 = FloatVector.fromArray(FLOATS, out[chain3], at);
    FloatVector b3 = FloatVector.fromArray(FLOATS, out[chain3], at + LANES);
    for (int row = from; row < to; row++) {
      FloatVector s0 = FloatVector.broadcast(FLOATS, states0[row]);
      FloatVector s1 = FloatVector.broadcast(FLOATS, states1[row]);
      FloatVector s2 = FloatVector.broadcast(FLOATS, states2[row]);
      FloatVector s3 = FloatVector.broadcast(FLOATS, states3[row]);
      FloatVector a = FloatVector.fromArray(FLOATS, panel, LEAD + row * PANEL + j);
      a0 = a0.add(a.mul(s0));
      a1 = a1.add(a.mul(s1));
      a2 = a2.add(a.mul(s2));
      a3 = a3.add(a.mul(s3));
      FloatVector b = FloatVector.fromArray(FLOATS, panel, LEAD + row * PANEL + j + LANES);
      b0 = b0.add(b.mul(s0));
      b1 = b1.add(b.mul(s1));
      b2 = b2.add(b.mul(s2));
      b3 = b3.add(b.mul(s3));
    }
    a0.intoArray(out[first], at);
    b0.intoArray(out[first], at + LANES);
    a1.intoArray(out[chain1], at);
    b1.intoArray(out[chain1], at + LANES);
    a2.intoArray(out[chain2], at);
    b2.intoArray(out[chain2], at + LANES);
    a3.intoArray(out[chain3], at);
    b3.intoArray(out[chain3], at + LANES);
  }

  @Override
  public void sparseProduct(
      float[] panel, int[] rows, float[] states, int count, float[] out, int at) {
    for (int j = 0; j < PANEL; j += 2 * LANES) {
      FloatVector left = FloatVector.zero(FLOATS);
      FloatVector right = left;
      for (int place = 0; place < count; place++) {
        int from = LEAD + rows[place] * PANEL + j;
        FloatVector state = FloatVector.broadcast(FLOATS, states[place]);
        left = left.add(FloatVector.fromArray(FLOATS, panel, from).mul(state));
        right = right.add(FloatVector.fromArray(FLOATS, panel, from + LANES).mul(state));
      }
      left.intoArray(out, at + j);
      right.intoArray(out, at + j + LANES);
    }
  }
}
