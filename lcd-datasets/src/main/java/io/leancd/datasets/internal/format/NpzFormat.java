package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.Zips;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.RowReader;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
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
    return "Named NumPy arrays";
  }

  @Override
  public boolean recognizes(DataSource source) {
    return source.startsWith("PK\3\4");
  }

  /** A zip's index is at its end, so one inside another archive goes through a temporary file. */
  private static ZipFile zip(DataSource source) throws IOException {
    if (!source.isPacked()) {
      return Zips.open(source.file());
    }
    Path copy = Files.createTempFile("lcd", ".npz");
    try (InputStream in = source.open();
        OutputStream out = Files.newOutputStream(copy)) {
      in.transferTo(out);
      return new ZipFile(copy.toFile(), ZipFile.OPEN_READ | ZipFile.OPEN_DELETE);
    } catch (IOException e) {
      Files.deleteIfExists(copy);
      throw e;
    }
  }

  @Override
  public Map<String, List<Integer>> variables(DataSource source) throws IOException {
    Map<String, List<Integer>> shapes = new LinkedHashMap<>();
    try (ZipFile zip = zip(source)) {
      for (ZipEntry entry : Zips.files(zip)) {
        NpyHeader header = NpyHeader.read(zip.getInputStream(entry));
        if (header.type().isPresent() && entry.getName().endsWith(SUFFIX)) {
          shapes.put(
              entry.getName().substring(0, entry.getName().length() - SUFFIX.length()),
              header.shape());
        }
      }
    }
    // Each of SciPy's layouts has a shape, and one of these for where its cells are.
    if (shapes.containsKey("shape")
        && Stream.of("indptr", "row", "coords", "offsets").anyMatch(shapes::containsKey)) {
      throw new BadInputException(
          "%s is a SciPy sparse matrix; save it with scipy.io.savemat or as LIBSVM, which stay sparse."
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
      InputStream in = Zips.read(zip, name + SUFFIX);
      NpyHeader header = NpyHeader.read(in);
      Elements elements = header.elements(source.file(), in, zip.getEntry(name + SUFFIX).getSize());
      long count = ArrayRows.product(header.shape());
      if (count
          > Math.min(Limits.MOST_ROWS, Runtime.getRuntime().maxMemory() / (3 * Double.BYTES))) {
        throw Limits.tooLarge(source.file() + " (" + name + ")", false);
      }
      double[] stored = new double[(int) count];
      elements.read(stored);
      return header.columnMajor()
          ? Arrays.stream(ArrayRows.columnMajorPositions(header.shape()))
              .mapToDouble(at -> stored[at])
              .toArray()
          : stored;
    }
  }
}
