/** The entry point of the {@code lcd} command. */
@NullMarked
package io.leancd.cli;

import org.jspecify.annotations.NullMarked;
