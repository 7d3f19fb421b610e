/** A run's report, and the comparison of several runs. */
@NullMarked
package io.leancd.cli.internal.report;

import org.jspecify.annotations.NullMarked;
