/** Checked rows, and the epochs and batches in which training meets them. */
@NullMarked
package io.leancd.core.internal.rows;

import org.jspecify.annotations.NullMarked;
