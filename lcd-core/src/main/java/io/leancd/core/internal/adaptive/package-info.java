/** The sampler that chooses among samplers, and the cost models by which it chooses. */
@NullMarked
package io.leancd.core.internal.adaptive;

import org.jspecify.annotations.NullMarked;
