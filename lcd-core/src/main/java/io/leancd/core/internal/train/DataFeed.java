package io.leancd.core.internal.train;

import io.leancd.api.DataSet;
import io.leancd.api.spi.States;
import java.io.Reader;
import java.util.Arrays;

/** A data set's own rows. */
public record DataFeed(DataSet data, int epochRows) implements Feed {
  public DataFeed(DataSet data) {
    this(data, Copies.inAnEpoch(data));
  }

  @Override
  public int rows() {
    return data.rows();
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
  public double weight(int row) {
    return data.weight(row);
  }

  @Override
  public Reader open(int capacity) {
    States states = isReal() ? States.real(capacity, units()) : States.binary(capacity, units());
    return (batch, first, count) -> {
      states.resize(count);
      for (int chain = 0; chain < count; chain++) {
        if (states.isReal()) {
          data.copyValues(batch.row(first + chain), states.values()[chain]);
        } else {
          data.copyBits(batch.row(first + chain), states.bits()[chain]);
        }
      }
      return states;
    };
  }

  @Override
  public Feed over(DataSet other) {
    return new DataFeed(other);
  }

  @Override
  public DataSet select(int[] rows) {
    return data.select(rows).withWeights(Arrays.stream(rows).mapToDouble(row -> 1).toArray());
  }
}
