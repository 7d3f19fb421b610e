/** The command that trains, and its record of a run as that goes on. */
@NullMarked
package io.leancd.cli.internal.train;

import org.jspecify.annotations.NullMarked;
