/**
 * Stacks of layers: their layer-by-layer training, and the way to the module that knows their
 * rules.
 */
@NullMarked
package io.leancd.core.internal.stack;

import org.jspecify.annotations.NullMarked;
