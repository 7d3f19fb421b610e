/** The line search of the learning rate. */
@NullMarked
package io.leancd.linesearch.internal;

import org.jspecify.annotations.NullMarked;
