package io.leancd.datasets.internal.format;

import io.jhdf.exceptions.HdfFilterException;
import io.jhdf.filter.Filter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** HDF5's checksum of a chunk, which jHDF's own filter does not test. */
final class Fletcher32 implements Filter {
  private static final int MODULUS = 65_535;

  @Override
  public int getId() {
    return 3;
  }

  @Override
  public String getName() {
    return "fletcher32";
  }

  /** Two running sums of big-endian words, which follow the data in little-endian order. */
  @Override
  public byte[] decode(byte[] encoded, int[] parameters) {
    byte[] data = Arrays.copyOf(encoded, encoded.length - Integer.BYTES);
    int sum = 0;
    int sumOfSums = 0;
    for (int at = 0; at < data.length; at += 2) {
      sum =
          (sum + ((data[at] & 0xff) << 8 | (at + 1 < data.length ? data[at + 1] & 0xff : 0)))
              % MODULUS;
      sumOfSums = (sumOfSums + sum) % MODULUS;
    }
    ByteBuffer stored = ByteBuffer.wrap(encoded).order(ByteOrder.LITTLE_ENDIAN);
    if (stored.getChar(data.length) % MODULUS != sum
        || stored.getChar(data.length + 2) % MODULUS != sumOfSums) {
      throw new HdfFilterException("a chunk's checksum is wrong");
    }
    return data;
  }
}
