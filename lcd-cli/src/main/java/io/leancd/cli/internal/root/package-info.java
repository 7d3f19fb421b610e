/** {@code lcd} itself, and whatever knows all of its commands or suites. */
@NullMarked
package io.leancd.cli.internal.root;

import org.jspecify.annotations.NullMarked;
