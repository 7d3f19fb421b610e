/** The two phases of the gradient: what the engine makes for an estimator, and does for it. */
@NullMarked
package io.leancd.core.internal.gradient;

import org.jspecify.annotations.NullMarked;
