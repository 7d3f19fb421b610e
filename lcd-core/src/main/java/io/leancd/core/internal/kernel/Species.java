package io.leancd.core.internal.kernel;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The one vector shape that all kernels use. Constants, or the JIT would box every vector. */
final class Species {
  static final VectorSpecies<Integer> INTS = VectorSpecies.of(int.class, shape());
  static final VectorSpecies<Float> FLOATS = INTS.withLanes(float.class);
  static final int LANES = INTS.length();

  private Species() {}

  private static VectorShape shape() {
    // AVX without AVX2 has wide floats but narrow integers, so ask the integers.
    int supported = Integer.highestOneBit(IntVector.SPECIES_PREFERRED.vectorBitSize());
    return VectorShape.forBitSize(Math.min(supported, Kernels.widest()));
  }
}
