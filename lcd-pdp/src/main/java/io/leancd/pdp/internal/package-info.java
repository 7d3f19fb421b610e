/** Samplers built on the partial dot product, section 3.2 of the LCD paper. */
@NullMarked
package io.leancd.pdp.internal;

import org.jspecify.annotations.NullMarked;
