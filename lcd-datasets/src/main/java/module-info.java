/** File readers and writers, preprocessing and named data sets. */
module io.leancd.datasets {
  requires transitive io.leancd.api;
  requires com.fasterxml.jackson.annotation;
  requires com.fasterxml.jackson.core;
  requires com.fasterxml.jackson.databind;
  requires com.google.common;
  requires de.siegmar.fastcsv;
  requires io.jhdf;
  requires java.desktop;
  requires java.net.http;
  // jHDF has no descriptor in which to ask for these.
  requires com.ning.compress.lzf;
  requires org.apache.commons.lang3;
  requires org.slf4j;

  exports io.leancd.datasets;
  exports io.leancd.datasets.spi;

  opens io.leancd.datasets.internal.load to
      com.fasterxml.jackson.databind;
  opens io.leancd.datasets.internal.table to
      com.fasterxml.jackson.databind;

  uses io.leancd.datasets.spi.DataFormat;

  provides io.leancd.datasets.spi.DataFormat with
      io.leancd.datasets.internal.format.FastaFormat,
      io.leancd.datasets.internal.format.Hdf5Format,
      io.leancd.datasets.internal.format.IdxFormat,
      io.leancd.datasets.internal.format.LibsvmFormat,
      io.leancd.datasets.internal.format.MatFormat,
      io.leancd.datasets.internal.format.MatrixMarketFormat,
      io.leancd.datasets.internal.format.NpyFormat,
      io.leancd.datasets.internal.format.NpzFormat,
      io.leancd.datasets.internal.format.StockholmFormat,
      io.leancd.datasets.internal.format.TextFormat,
      io.leancd.datasets.internal.format.VcfFormat;
}
