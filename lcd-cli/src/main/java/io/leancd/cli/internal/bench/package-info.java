/** What the suites of {@code lcd bench} share. */
@NullMarked
package io.leancd.cli.internal.bench;

import org.jspecify.annotations.NullMarked;
