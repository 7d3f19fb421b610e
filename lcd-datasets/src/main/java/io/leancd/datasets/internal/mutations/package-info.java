/** Mutants by name, as deep mutational scans list them. */
@NullMarked
package io.leancd.datasets.internal.mutations;

import org.jspecify.annotations.NullMarked;
