package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.datasets.internal.Zips;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** The arrays that {@code scipy.sparse.save_npz} writes, in any of its five layouts. */
record ScipySparse(Path file, ZipFile zip) {
  private static final int MOST_FORMAT_BYTES = 64;

  static boolean isIn(ZipFile zip) {
    return Stream.of("format", "shape", "data")
        .allMatch(name -> zip.getEntry(name + ".npy") != null);
  }

  SparseMatrix matrix() throws IOException {
    int[] shape = indices("shape");
    if (shape.length != 2) {
      throw new BadInputException(
          "%s is a sparse array of rank %d; reshape it to a matrix with a row for each sample."
              .formatted(file, shape.length));
    }
    int height = shape[0];
    int width = shape[1];
    NpzFormat.Whole data = NpzFormat.read(file, zip, "data");
    return switch (format()) {
      case "csr" ->
          SparseMatrix.ofRows(height, width, indices("indptr"), indices("indices"), data.values());
      case "csc" ->
          SparseMatrix.ofColumns(
              height, width, indices("indptr"), indices("indices"), data.values());
      case "coo" -> coordinates(height, width, data.values());
      case "dia" -> diagonals(height, width, data);
      case "bsr" -> blocks(height, width, data);
      default ->
          throw new IOException("its sparse format is not one of csr, csc, coo, dia and bsr");
    };
  }

  /** As bytes or as UTF-32, which differ only by zeros. */
  private String format() throws IOException {
    InputStream in = Zips.read(zip, "format.npy");
    NpyHeader.read(in);
    return new String(in.readNBytes(MOST_FORMAT_BYTES), StandardCharsets.US_ASCII)
        .replace("\0", "");
  }

  private SparseMatrix coordinates(int height, int width, double[] values) throws IOException {
    if (zip.getEntry("coords.npy") == null) {
      return SparseMatrix.of(height, width, indices("row"), indices("col"), values);
    }
    int[] both = indices("coords");
    return SparseMatrix.of(
        height,
        width,
        Arrays.copyOf(both, both.length / 2),
        Arrays.copyOfRange(both, both.length / 2, both.length),
        values);
  }

  /** Each diagonal has a cell for each column, also where it runs outside the matrix. */
  private SparseMatrix diagonals(int height, int width, NpzFormat.Whole data) throws IOException {
    int[] offsets = indices("offsets");
    if (data.shape().size() != 2 || data.shape().get(0) != offsets.length) {
      throw SparseMatrix.damaged();
    }
    int length = data.shape().get(1);
    SparseMatrix.Builder entries = new SparseMatrix.Builder();
    for (int cell = 0; cell < data.values().length; cell++) {
      int across = cell % length;
      long down = (long) across - offsets[cell / length];
      if (across < width && down >= 0 && down < height) {
        entries.add((int) down, across, data.values()[cell]);
      }
    }
    return entries.build(height, width);
  }

  private SparseMatrix blocks(int height, int width, NpzFormat.Whole data) throws IOException {
    if (data.shape().size() != 3 || data.shape().subList(1, 3).contains(0)) {
      throw SparseMatrix.damaged();
    }
    int tall = data.shape().get(1);
    int wide = data.shape().get(2);
    SparseMatrix places =
        SparseMatrix.ofRows(
            height / tall,
            width / wide,
            indices("indptr"),
            indices("indices"),
            new double[data.shape().get(0)]);
    SparseMatrix.Builder entries = new SparseMatrix.Builder();
    for (int cell = 0; cell < places.values().length * tall * wide; cell++) {
      int block = cell / (tall * wide);
      entries.add(
          places.downs()[block] * tall + cell / wide % tall,
          places.acrosses()[block] * wide + cell % wide,
          data.values()[cell]);
    }
    return entries.build(height, width);
  }

  private int[] indices(String name) throws IOException {
    return SparseMatrix.indices(NpzFormat.read(file, zip, name).values());
  }
}
