/** Judges a model, or any samples, against real rows. */
@NullMarked
package io.leancd.core.internal.check;

import org.jspecify.annotations.NullMarked;
