package io.leancd.core.internal.kernel;

import static io.leancd.core.internal.kernel.SumKernels.LEAD;

import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorSpecies;

/** Lists a byte's ones at once, from a table, at a cost that does not grow with their number. */
final class VectorLister implements Lister {
  private static final VectorSpecies<Short> EIGHT_SHORTS = ShortVector.SPECIES_128;

  /** For each byte, eight places, of which the first say where its ones are. */
  private static final short[] ONES_OF = new short[Byte.SIZE << Byte.SIZE];

  static {
    for (int octet = 0; octet < 1 << Byte.SIZE; octet++) {
      for (int left = octet, at = octet * Byte.SIZE; left != 0; left &= left - 1) {
        ONES_OF[at++] = (short) Integer.numberOfTrailingZeros(left);
      }
    }
  }

  static Lister create() {
    return new VectorLister();
  }

  @Override
  public int list(long[] bits, int firstWord, int words, int stride, char[] starts, int at) {
    ShortVector strides = ShortVector.broadcast(EIGHT_SHORTS, (short) stride);
    ShortVector step = ShortVector.broadcast(EIGHT_SHORTS, (short) (Byte.SIZE * stride));
    int end = at;
    for (int index = 0; index < words; index++) {
      long word = bits[firstWord + index];
      if (word == 0) {
        continue;
      }
      ShortVector base =
          ShortVector.broadcast(EIGHT_SHORTS, (short) (LEAD + index * Long.SIZE * stride));
      for (int bit = 0; bit < Long.SIZE; bit += Byte.SIZE) {
        int octet = (int) (word >>> bit) & 0xFF;
        ShortVector.fromArray(EIGHT_SHORTS, ONES_OF, octet * Byte.SIZE)
            .mul(strides)
            .add(base)
            .intoCharArray(starts, end);
        end += Integer.bitCount(octet);
        base = base.add(step);
      }
    }
    return end;
  }
}
