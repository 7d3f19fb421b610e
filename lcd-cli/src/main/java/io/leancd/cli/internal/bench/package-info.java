/** The command that reruns published experiments, and its suites. */
@NullMarked
package io.leancd.cli.internal.bench;

import org.jspecify.annotations.NullMarked;
