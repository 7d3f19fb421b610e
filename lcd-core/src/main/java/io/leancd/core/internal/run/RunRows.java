package io.leancd.core.internal.run;

import io.leancd.api.Units;
import io.leancd.core.internal.rows.Feed;
import java.util.Optional;

/** A run's checked rows, and the units that they meet. */
record RunRows(Feed training, Optional<Feed> validation, Units visible) {}
