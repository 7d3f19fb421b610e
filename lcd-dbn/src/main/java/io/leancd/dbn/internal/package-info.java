/** Deep belief networks and deep Boltzmann machines: their training, inference and likelihood. */
@NullMarked
package io.leancd.dbn.internal;

import org.jspecify.annotations.NullMarked;
