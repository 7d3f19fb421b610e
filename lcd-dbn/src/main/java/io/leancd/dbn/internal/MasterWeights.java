package io.leancd.dbn.internal;

import com.google.common.base.Suppliers;
import io.leancd.api.Bits;
import io.leancd.api.spi.States;
import io.leancd.core.internal.engine.Parameters;
import io.leancd.core.internal.kernel.FloatMatrix;
import java.util.function.Supplier;

/**
 * One layer's unrounded weights, which features and likelihoods read. Each direction is copied when
 * it is first opened.
 */
final class MasterWeights {
  private final Parameters parameters;
  private final Supplier<FloatMatrix> up;
  private final Supplier<FloatMatrix> down;

  MasterWeights(Parameters parameters) {
    float[][] weights = parameters.weights();
    this.parameters = parameters;
    this.up =
        Suppliers.memoize(
            () -> {
              FloatMatrix matrix = new FloatMatrix(weights.length, parameters.hiddenSize());
              for (int row = 0; row < weights.length; row++) {
                matrix.setRow(row, weights[row]);
              }
              return matrix;
            });
    this.down = Suppliers.memoize(() -> FloatMatrix.transposeOf(weights, parameters.hiddenSize()));
  }

  Product upward(int capacity) {
    return open(up.get(), parameters.visible().size(), parameters.hiddenSize(), capacity);
  }

  Product downward(int capacity) {
    return open(down.get(), parameters.hiddenSize(), parameters.visible().size(), capacity);
  }

  private static Product open(FloatMatrix matrix, int inputs, int outputs, int capacity) {
    float[][] unpacked = new float[capacity][inputs];
    float[][] sums = new float[capacity][States.padded(outputs)];
    return from -> {
      if (!from.isReal()) {
        for (int chain = 0; chain < from.chains(); chain++) {
          Bits.unpack(from.bits()[chain], inputs, unpacked[chain]);
        }
      }
      matrix.product(from.isReal() ? from.values() : unpacked, from.chains(), inputs, sums);
      return sums;
    };
  }
}
