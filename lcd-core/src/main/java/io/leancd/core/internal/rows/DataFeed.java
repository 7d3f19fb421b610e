package io.leancd.core.internal.rows;

import io.leancd.api.DataSet;
import io.leancd.api.spi.States;
import java.io.Reader;

/** A data set's own rows. */
public record DataFeed(DataSet data, int epochRows) implements Feed {
  public DataFeed(DataSet data) {
    this(data, Copies.inAnEpoch(data));
  }

  @Override
  public int units() {
    return data.columns();
  }

  @Override
  public boolean isReal() {
    return !data.isBinary();
  }

  @Override
  public Reader open(int capacity) {
    States states = isReal() ? States.real(capacity, units()) : States.binary(capacity, units());
    return (batch, first, count) -> batch.read(first, count, states);
  }

  @Override
  public DataSet select(int[] rows) {
    return new Batch(data, rows, -1).rows();
  }
}
