/** One stage in progress: the learner, the loop over epochs, and what watches it. */
@NullMarked
package io.leancd.core.internal.train;

import org.jspecify.annotations.NullMarked;
