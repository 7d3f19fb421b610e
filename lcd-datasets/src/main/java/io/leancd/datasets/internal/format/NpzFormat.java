package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.Zips;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.RowReader;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A zip of named NumPy arrays. */
public final class NpzFormat implements DataFormat {
  private static final String SUFFIX = ".npy";

  @Override
  public String name() {
    return "npz";
  }

  @Override
  public String summary() {
    return "Named NumPy arrays, or a SciPy sparse matrix";
  }

  @Override
  public boolean recognizes(DataSource source) {
    return source.startsWith("PK\3\4");
  }

  private static ZipFile zip(DataSource source) throws IOException {
    return source.isPacked()
        ? Unpacked.open(
            source, copy -> new ZipFile(copy.toFile(), ZipFile.OPEN_READ | ZipFile.OPEN_DELETE))
        : Zips.open(source.file());
  }

  @Override
  public Map<String, List<Integer>> variables(DataSource source) throws IOException {
    Map<String, List<Integer>> shapes = new LinkedHashMap<>();
    try (ZipFile zip = zip(source)) {
      if (ScipySparse.isIn(zip)) {
        return Map.of();
      }
      for (ZipEntry entry : Zips.files(zip)) {
        NpyHeader header = NpyHeader.read(zip.getInputStream(entry));
        if (header.type().isPresent() && entry.getName().endsWith(SUFFIX)) {
          shapes.put(
              entry.getName().substring(0, entry.getName().length() - SUFFIX.length()),
              header.shape());
        }
      }
    }
    // A sparse matrix's parts, saved one by one, are a shape and one of these.
    if (shapes.containsKey("shape")
        && Stream.of("indptr", "row", "coords", "offsets").anyMatch(shapes::containsKey)) {
      throw new BadInputException(
          "%s holds the parts of a SciPy sparse matrix, but not its format; save it with scipy.sparse.save_npz."
              .formatted(source.file()));
    }
    if (shapes.isEmpty()) {
      throw new BadInputException(
          "%s holds no array of numbers, and pickles are never loaded; save it with array.astype('float32')."
              .formatted(source.file()));
    }
    return shapes;
  }

  @Override
  public RowReader open(DataSource source, Settings settings, Monitor monitor) throws IOException {

    if (!settings.has(DataKeys.VARIABLE)) {
      try (ZipFile zip = zip(source)) {
        return new SparseRows(
            source.file(),
            new ScipySparse(source.file(), zip).matrix(),
            ArrayRows.samplesLast(settings, false));
      }
    }
    String entry = settings.get(DataKeys.VARIABLE) + SUFFIX;
    return Opening.with(
        zip(source),
        zip ->
            NpyFormat.rows(
                source.file(),
                new BufferedInputStream(Zips.read(zip, entry)),
                zip.getEntry(entry).getSize(),
                settings));
  }

  /** All of an array's numbers, in row-major order. */
  public static double[] values(DataSource source, String name) throws IOException {
    try (ZipFile zip = zip(source)) {
      return read(source.file(), zip, name).values();
    }
  }

  /** A whole array, in row-major order. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Whole(List<Integer> shape, double[] values) {}

  static Whole read(Path file, ZipFile zip, String name) throws IOException {
    ZipEntry entry = zip.getEntry(name + SUFFIX);
    if (entry == null) {
      throw new IOException("it lacks the array " + Words.quote(name));
    }
    InputStream in = Zips.read(zip, entry.getName());
    NpyHeader header = NpyHeader.read(in);
    Elements elements = header.elements(file, in, entry.getSize());
    double[] stored =
        Limits.wholeArray(file + " (" + name + ")", ArrayRows.product(header.shape()));
    elements.read(stored);
    return new Whole(
        header.shape(),
        header.columnMajor()
            ? Arrays.stream(ArrayRows.columnMajorPositions(header.shape()))
                .mapToDouble(at -> stored[at])
                .toArray()
            : stored);
  }
}
