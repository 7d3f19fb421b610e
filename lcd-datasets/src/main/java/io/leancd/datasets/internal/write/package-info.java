/** Writes rows as text tables, NumPy arrays, FASTA and sheets of pictures. */
@NullMarked
package io.leancd.datasets.internal.write;

import org.jspecify.annotations.NullMarked;
