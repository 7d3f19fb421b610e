/** One RBM ready to be sampled: its parameters, rounded weights, sampler and chains. */
@NullMarked
package io.leancd.core.internal.gibbs;

import org.jspecify.annotations.NullMarked;
