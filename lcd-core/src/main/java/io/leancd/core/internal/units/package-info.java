/** The types of unit: one class for each, which answers all that depends on it. */
@NullMarked
package io.leancd.core.internal.units;

import org.jspecify.annotations.NullMarked;
