/** Helpers that reading and writing share. */
@NullMarked
package io.leancd.datasets.internal;

import org.jspecify.annotations.NullMarked;
