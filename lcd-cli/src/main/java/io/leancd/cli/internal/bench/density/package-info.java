/** The standard benchmarks of density estimation. */
@NullMarked
package io.leancd.cli.internal.bench.density;

import org.jspecify.annotations.NullMarked;
