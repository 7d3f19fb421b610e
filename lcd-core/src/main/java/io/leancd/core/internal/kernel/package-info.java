/** The inner loops, each in a scalar and a Vector API form that give the same bits. */
@NullMarked
package io.leancd.core.internal.kernel;

import org.jspecify.annotations.NullMarked;
