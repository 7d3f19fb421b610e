/** The commands that say what there is in a file and among the named sets. */
@NullMarked
package io.leancd.cli.internal.describe;

import org.jspecify.annotations.NullMarked;
