/**
 * Gibbs sampling for any purpose: random numbers, rounded weights, unit types, chains and threads.
 */
@NullMarked
package io.leancd.core.internal.engine;

import org.jspecify.annotations.NullMarked;
