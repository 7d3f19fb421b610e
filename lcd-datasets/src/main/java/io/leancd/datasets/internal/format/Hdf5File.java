package io.leancd.datasets.internal.format;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.filter.FilterManager;
import io.leancd.api.BadInputException;
import io.leancd.api.LcdException;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.DataSource;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.Array;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds the arrays of real numbers in an HDF5 file, dense or sparse. Links are not followed. */
final class Hdf5File implements Closeable {
  private static final String MATLAB_SPARSE = "MATLAB_sparse";
  private static final String ANNDATA_TYPE = "encoding-type";
  private static final Pattern MATLAB_NUMBERS =
      Pattern.compile("double|single|logical|u?int\\d+|struct");

  static {
    FilterManager.addFilter(new Fletcher32());
  }

  /** Work that jHDF does. */
  interface Reading<T> {
    T get() throws IOException;
  }

  private final Path file;
  private final SeekableByteChannel channel;
  private final boolean matlab;
  private final Map<String, Node> arrays = new LinkedHashMap<>();

  private Hdf5File(Path file, SeekableByteChannel channel, boolean matlab) throws IOException {
    this.file = file;
    this.channel = channel;
    this.matlab = matlab;
    // Given a channel, jHDF maps no memory, which it would never release.
    HdfFile root = new HdfFile(channel, URI.create("file:/data"));
    if (root.getHdfBackingStorage().getSuperblock().getEndOfFileAddress() > channel.size()) {
      throw new EOFException();
    }
    gather(root, "", new HashSet<>());
  }

  /**
   * @param matlab whether the file keeps MATLAB's conventions, such as the axes in reverse
   */
  static Hdf5File open(DataSource source, boolean matlab) throws IOException {
    return Opening.with(
        source.isPacked()
            ? Unpacked.open(
                source, copy -> Files.newByteChannel(copy, StandardOpenOption.DELETE_ON_CLOSE))
            : Files.newByteChannel(source.file()),
        channel -> guarded(source.file(), () -> new Hdf5File(source.file(), channel, matlab)));
  }

  /** jHDF meets damage with whatever exception comes of it. */
  static <T> T guarded(Path file, Reading<T> reading) throws IOException {
    try {
      return reading.get();
    } catch (LcdException e) {
      throw e;
    } catch (RuntimeException | StackOverflowError e) {
      throw new BadInputException(
          "%s is damaged, or uses a part of HDF5 that LCD does not read (%s); copy it again, or save it with h5py's default libver."
              .formatted(
                  file,
                  Words.some(List.of(String.valueOf(Throwables.getRootCause(e).getMessage())))),
          e);
    }
  }

  private void gather(Group group, String prefix, Set<Long> seen) {
    if (!seen.add(group.getAddress())) {
      return;
    }
    for (Node node : new TreeMap<>(group.getChildren()).values()) {
      if (node.isLink() || (matlab && !isMatlabNumbers(node))) {
        continue;
      }
      if (node instanceof Dataset dataset ? Hdf5Elements.areNumbers(dataset) : isSparse(node)) {
        arrays.put(prefix + node.getName(), node);
      } else if (node instanceof Group inner) {
        gather(inner, prefix + node.getName() + "/", seen);
      }
    }
  }

  /** Text, objects and the shapes of empty arrays are stored as numbers too. */
  private static boolean isMatlabNumbers(Node node) {
    return MATLAB_NUMBERS.matcher(text(node, "MATLAB_class")).matches()
        && node.getAttribute("MATLAB_empty") == null;
  }

  private static boolean isSparse(Node node) {
    return node.getAttribute(MATLAB_SPARSE) != null
        || text(node, ANNDATA_TYPE).matches("cs[rc]_matrix")
        || isOfCellRanger(node);
  }

  /** It keeps genes by cells in compressed columns, which are cells by genes in compressed rows. */
  private static boolean isOfCellRanger(Node node) {
    return node instanceof Group group
        && group
            .getChildren()
            .keySet()
            .containsAll(List.of("barcodes", "data", "indices", "indptr", "shape"));
  }

  private static String text(Node node, String attribute) {
    Attribute found = node.getAttribute(attribute);
    return found == null ? "" : String.valueOf(found.getData());
  }

  Map<String, List<Integer>> shapes() throws IOException {
    Map<String, List<Integer>> shapes = new LinkedHashMap<>();
    for (String name : arrays.keySet()) {
      shapes.put(name, shape(name));
    }
    return shapes;
  }

  List<Integer> shape(String name) throws IOException {
    Node node = node(name);
    return guarded(
        file,
        () -> {
          if (node instanceof Dataset dataset) {
            List<Integer> stored = Ints.asList(dataset.getDimensions());
            return matlab ? Lists.reverse(stored) : stored;
          }
          if (matlab) {
            return List.of(
                Integer.parseInt(text(node, MATLAB_SPARSE)),
                ((Group) node).getDatasetByPath("jc").getDimensions()[0] - 1);
          }
          if (isOfCellRanger(node)) {
            double[] stored = whole((Group) node, "shape");
            return List.of((int) stored[1], (int) stored[0]);
          }
          Object sizes = node.getAttribute("shape").getData();
          return List.of(
              Math.toIntExact(Array.getLong(sizes, 0)), Math.toIntExact(Array.getLong(sizes, 1)));
        });
  }

  boolean isSparse(String name) throws IOException {
    return node(name) instanceof Group;
  }

  /** A dense array's cells. Closing them closes the file. */
  Elements cells(String name) throws IOException {
    return guarded(file, () -> new Hdf5Elements(file, (Dataset) node(name), this));
  }

  SparseMatrix sparse(String name) throws IOException {
    Group group = (Group) node(name);
    List<Integer> shape = shape(name);
    return guarded(
        file,
        () -> {
          int[] starts = SparseMatrix.indices(whole(group, matlab ? "jc" : "indptr"));
          int[] indices = SparseMatrix.indices(whole(group, matlab ? "ir" : "indices"));
          double[] values = whole(group, "data");
          return text(group, ANNDATA_TYPE).equals("csr_matrix") || isOfCellRanger(group)
              ? SparseMatrix.ofRows(shape.get(0), shape.get(1), starts, indices, values)
              : SparseMatrix.ofColumns(shape.get(0), shape.get(1), starts, indices, values);
        });
  }

  /** MATLAB leaves out the lists of a matrix of zeros. */
  private double[] whole(Group group, String name) throws IOException {
    if (!(group.getChildren().get(name) instanceof Dataset dataset) || dataset.getSize() == 0) {
      return new double[0];
    }
    double[] values = Limits.wholeArray(file.toString(), dataset.getSize());
    new Hdf5Elements(file, dataset, this).read(values);
    return values;
  }

  private Node node(String name) throws IOException {
    return Optional.ofNullable(arrays.get(name)).orElseThrow(EOFException::new);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
