/** The assembly of a training run. */
@NullMarked
package io.leancd.core.internal.run;

import org.jspecify.annotations.NullMarked;
