package io.leancd.core.internal.io;

import io.leancd.api.BadInputException;
import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.api.Units;
import java.util.stream.IntStream;

/** A model's equilibrium states as a tensor: words of bits, or floats. */
final class SavedStates {
  private SavedStates() {}

  static Tensor tensor(DataSet states) {
    if (states.isBinary()) {
      long[][] bits = new long[states.rows()][Bits.words(states.columns())];
      IntStream.range(0, bits.length).forEach(row -> states.copyBits(row, bits[row]));
      return Tensor.matrix(bits);
    }
    float[][] values = new float[states.rows()][states.columns()];
    IntStream.range(0, values.length).forEach(row -> states.copyValues(row, values[row]));
    return Tensor.matrix(values);
  }

  static DataSet states(Tensor tensor, Units units) {
    boolean packed = tensor.dtype().equals("I64");
    int width = packed ? Bits.words(units.size()) : units.size();
    if (tensor.shape().size() != 2
        || tensor.shape().get(0) == 0
        || tensor.shape().get(1) != width) {
      throw new BadInputException(
          "Its equilibrium states have the shape %s, which does not fit; remove that tensor."
              .formatted(tensor.shape()));
    }
    if (packed) {
      long[][] bits = new long[tensor.shape().get(0)][width];
      tensor.copyTo(bits);
      return DataSet.ofBits(bits, units.size());
    }
    float[][] values = new float[tensor.shape().get(0)][width];
    tensor.copyTo(values);
    return DataSet.of(values);
  }
}
