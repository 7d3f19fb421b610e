package io.leancd.datasets.internal.format;

import io.leancd.datasets.internal.Residues;
import io.leancd.datasets.spi.RowReader;

/** Rows of sites that know the letters which are no site. */
public interface AlignedRows extends RowReader {
  /** Those of the current row. */
  Residues residues();
}
