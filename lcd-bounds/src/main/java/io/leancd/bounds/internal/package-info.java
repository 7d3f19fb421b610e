/** Section 3.1 of the LCD paper: two bounds, and the sampler that uses bounds alone. */
@NullMarked
package io.leancd.bounds.internal;

import org.jspecify.annotations.NullMarked;
