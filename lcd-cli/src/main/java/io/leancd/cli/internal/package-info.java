/** The root command, and what every command shares. */
@NullMarked
package io.leancd.cli.internal;

import org.jspecify.annotations.NullMarked;
