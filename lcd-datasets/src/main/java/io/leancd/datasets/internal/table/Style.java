package io.leancd.datasets.internal.table;

import java.util.function.ToDoubleFunction;

/** How a column spells its values. */
interface Style {
  /** Reads cells. One that is no value gives NaN. */
  ToDoubleFunction<String> reader();

  String spell(double value);

  /** The most decimals that a value has. */
  int decimals();
}
