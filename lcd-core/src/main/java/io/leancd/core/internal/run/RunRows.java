package io.leancd.core.internal.run;

import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.core.internal.rows.DataFeed;
import java.util.Optional;

/** A run's checked rows, and the units that they meet. */
record RunRows(DataFeed training, Optional<DataSet> validation, Units visible) {}
