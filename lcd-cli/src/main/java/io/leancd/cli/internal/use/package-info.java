/** The commands that put a trained model to work. */
@NullMarked
package io.leancd.cli.internal.use;

import org.jspecify.annotations.NullMarked;
