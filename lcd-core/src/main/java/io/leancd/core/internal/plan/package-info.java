/** From the settings of a run to the checked records of each stage. */
@NullMarked
package io.leancd.core.internal.plan;

import org.jspecify.annotations.NullMarked;
