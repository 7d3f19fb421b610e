/** The door for lcd-dbn: a training as stages, which the engine runs. */
@NullMarked
package io.leancd.core.internal.stages;

import org.jspecify.annotations.NullMarked;
