/** Training: gradient estimates, the update, and the loop over epochs. */
@NullMarked
package io.leancd.core.internal.train;

import org.jspecify.annotations.NullMarked;
