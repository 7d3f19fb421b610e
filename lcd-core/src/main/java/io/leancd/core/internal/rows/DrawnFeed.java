package io.leancd.core.internal.rows;

import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.api.spi.States;
import io.leancd.core.internal.kernel.Kernels;
import io.leancd.core.internal.random.Address;

/** Rows of probabilities, whose cells each update draws anew as 0 or 1. */
public record DrawnFeed(Feed probabilities, long address) implements Feed {
  @Override
  public DataSet data() {
    return probabilities.data();
  }

  @Override
  public int epochRows() {
    return probabilities.epochRows();
  }

  @Override
  public int units() {
    return probabilities.units();
  }

  @Override
  public boolean isReal() {
    return false;
  }

  @Override
  public boolean hasGaps() {
    return probabilities.hasGaps();
  }

  @Override
  public Reader open(int capacity) {
    Reader rows = probabilities.open(capacity);
    States drawn = States.binary(capacity, units());
    float[] uniforms = new float[States.padded(units())];
    return (batch, first, count) -> {
      float[][] cells = rows.read(batch, first, count).values();
      long key = Address.with(address, batch.update());
      drawn.resize(count);
      for (int row = 0; row < count; row++) {
        Kernels.DRAWS.uniforms(Address.with(key, first + row), uniforms, uniforms.length);
        Kernels.DRAWS.exceed(cells[row], uniforms, drawn.bits()[row], uniforms.length);
        Bits.trim(drawn.bits()[row], units());
      }
      return drawn;
    };
  }

  @Override
  public Feed completed(DataSet whole) {
    return new DrawnFeed(probabilities.completed(whole), address);
  }

  @Override
  public DataSet select(int[] rows) {
    return probabilities.select(rows);
  }

  @Override
  public double[] means() {
    return probabilities.means();
  }
}
