/** The commands that say what there is: in a file, among the named sets, and among the plugins. */
@NullMarked
package io.leancd.cli.internal.describe;

import org.jspecify.annotations.NullMarked;
