/** The means of v, h and v hᵀ, of which a gradient is the difference. */
@NullMarked
package io.leancd.core.internal.statistics;

import org.jspecify.annotations.NullMarked;
