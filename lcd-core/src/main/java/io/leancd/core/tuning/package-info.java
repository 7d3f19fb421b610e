/** The search for settings. */
@NullMarked
package io.leancd.core.tuning;

import org.jspecify.annotations.NullMarked;
