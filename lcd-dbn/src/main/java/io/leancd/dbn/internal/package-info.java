/** The training of deep belief networks and deep Boltzmann machines. */
@NullMarked
package io.leancd.dbn.internal;

import org.jspecify.annotations.NullMarked;
