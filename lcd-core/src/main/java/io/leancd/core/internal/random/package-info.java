/** Random numbers by address. */
@NullMarked
package io.leancd.core.internal.random;

import org.jspecify.annotations.NullMarked;
