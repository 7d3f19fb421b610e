/** The benchmark of the line search. */
@NullMarked
package io.leancd.cli.internal.bench.search;

import org.jspecify.annotations.NullMarked;
