package io.leancd.core.internal.rows;

import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.api.spi.States;
import io.leancd.core.internal.random.Address;
import java.io.Reader;

/** A data set's own rows, of which some have gaps. A gap that reaches a reader gets a stand-in. */
final class GapFeed implements Feed {
  private final DataFeed rows;
  private final boolean real;
  private final StandIns standIns;

  GapFeed(DataFeed rows, Units units) {
    this.rows = rows;
    real = units.isContinuous() || !Gaps.areAmongBits(rows.data());
    standIns = new StandIns(units, KnownMoments.of(rows.data()).means());
  }

  @Override
  public DataSet data() {
    return rows.data();
  }

  @Override
  public int epochRows() {
    return rows.epochRows();
  }

  @Override
  public int units() {
    return rows.units();
  }

  @Override
  public boolean isReal() {
    return real;
  }

  @Override
  public boolean hasGaps() {
    return true;
  }

  @Override
  public Reader open(int capacity) {
    States states = real ? States.real(capacity, units()) : States.binary(capacity, units());
    return (batch, first, count) ->
        (batch.hasGaps()
                ? batch.changed((cells, row) -> standIns.fill(cells, Address.with(0, row)))
                : batch)
            .read(first, count, states);
  }

  @Override
  public DataSet select(int[] chosen) {
    return rows.select(chosen);
  }

  @Override
  public double[] means() {
    return standIns.means().clone();
  }
}
