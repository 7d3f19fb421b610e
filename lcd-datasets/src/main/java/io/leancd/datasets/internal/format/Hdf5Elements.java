package io.leancd.datasets.internal.format;

import com.google.common.base.Enums;
import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import io.jhdf.ObjectHeader;
import io.jhdf.api.Dataset;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.dataset.CompactDataset;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.dataset.chunked.ChunkedDatasetV4;
import io.jhdf.exceptions.HdfException;
import io.jhdf.object.datatype.BitField;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.EnumDataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.OrderedDataType;
import io.jhdf.object.message.FillValueMessage;
import io.jhdf.object.message.FilterPipelineMessage;
import io.leancd.api.BadInputException;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.Words;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** An HDF5 dataset's numbers, read in slabs along its first axis. */
final class Hdf5Elements implements Elements {
  private static final long SLAB_BYTES = 1 << 22;
  private static final long MOST_SLAB_BYTES =
      Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 8);

  /** Deflate, shuffle, Fletcher's checksum, LZF, LZ4 and bit shuffle. */
  private static final Set<Integer> FILTERS = Set.of(1, 2, 3, 32_000, 32_004, 32_008);

  private final Path file;
  private final DatasetBase dataset;
  private final Closeable owner;
  private final ElementType type;
  private final int[] shape;
  private final long cellsInARow;
  private final int rowsInASlab;

  /** What a chunk that was never written holds. */
  private final double fill;

  private final BitSet unwritten = new BitSet();
  private ByteBuffer slab = ByteBuffer.allocate(0);
  private int cellsInSlab;
  private int cell;
  private int nextRow;

  Hdf5Elements(Path file, Dataset dataset, Closeable owner) {
    this.dataset = (DatasetBase) dataset;
    this.file = file;
    this.owner = owner;
    refuseUnreadable();
    type = type(dataset.getDataType()).orElseThrow();
    shape = dataset.getDimensions();
    cellsInARow = ArrayRows.product(Ints.asList(shape).subList(1, shape.length));
    long rowBytes = Math.max(1, LongMath.saturatedMultiply(cellsInARow, type.bytes));
    if (rowBytes > MOST_SLAB_BYTES) {
      throw Limits.tooLarge(file.toString(), false);
    }
    // Whole chunks where they fit, so that each is unpacked once.
    long tall = dataset instanceof ChunkedDataset chunked ? chunked.getChunkDimensions()[0] : 1;
    rowsInASlab =
        (int)
            Math.min(MOST_SLAB_BYTES / rowBytes, tall * Math.max(1, SLAB_BYTES / rowBytes / tall));
    fill = dataset instanceof ChunkedDataset ? fill() : 0;
  }

  private void refuseUnreadable() {
    if (dataset.getSize() > 0 && dataset.isEmpty()) {
      throw new BadInputException(
          "%s: the cells of %s were never written, or lie in another file; save the array itself."
              .formatted(file, Words.quote(dataset.getPath())));
    }
    if (dataset instanceof ChunkedDatasetV4 chunked && !isPlainGrid(chunked)) {
      throw new BadInputException(
          "%s: %s has chunks left unwritten or room to grow sideways, in a newer layout that LCD does not read; save it with h5py's default libver."
              .formatted(file, Words.quote(dataset.getPath())));
    }
    ObjectHeader header = dataset.getHeader();
    for (FilterPipelineMessage pipeline : header.getMessagesOfType(FilterPipelineMessage.class)) {
      for (FilterPipelineMessage.FilterInfo filter : pipeline.getFilters()) {
        if (!FILTERS.contains(filter.getId())) {
          throw new BadInputException(
              "%s: %s is packed by HDF5's filter %d, which LCD lacks; save it with compression='gzip'."
                  .formatted(file, Words.quote(dataset.getPath()), filter.getId()));
        }
      }
    }
  }

  /** Unless this holds, jHDF misplaces the chunks of HDF5 1.10's indexes. */
  private static boolean isPlainGrid(ChunkedDataset chunked) {
    int[] shape = chunked.getDimensions();
    int[] sizes = chunked.getChunkDimensions();
    List<List<Integer>> origins = new ArrayList<>();
    for (int axis = 0; axis < shape.length; axis++) {
      if (axis > 0 && chunked.getMaxSize()[axis] != shape[axis]) {
        return false;
      }
      int length = shape[axis];
      int size = sizes[axis];
      origins.add(IntStream.iterate(0, at -> at < length, at -> at + size).boxed().toList());
    }
    return Lists.cartesianProduct(origins).stream()
        .noneMatch(origin -> lacks(chunked, Ints.toArray(origin)));
  }

  private double fill() {
    return dataset.getHeader().getMessagesOfType(FillValueMessage.class).stream()
        .filter(FillValueMessage::isFillValueDefined)
        .map(FillValueMessage::getFillValue)
        .filter(bytes -> bytes != null && bytes.remaining() >= type.bytes)
        .mapToDouble(bytes -> type.get(bytes.slice().order(order()), 0))
        .findFirst()
        .orElse(0);
  }

  static boolean areNumbers(Dataset dataset) {
    return !dataset.isScalar() && type(dataset.getDataType()).isPresent();
  }

  /** h5py's booleans are an enumeration, and PyTables' a field of bits. */
  private static DataType plain(DataType type) {
    return type instanceof EnumDataType named ? named.getBaseType() : type;
  }

  private static Optional<ElementType> type(DataType stored) {
    int bits = Byte.SIZE * stored.getSize();
    DataType type = plain(stored);
    String name =
        type instanceof FixedPoint whole && whole.getBitPrecision() == bits
            ? (whole.isSigned() ? "INT" : "UINT")
            : type instanceof FloatingPoint real && real.getBitPrecision() == bits
                ? "FLOAT"
                : type instanceof BitField ? "UINT" : "";
    return Enums.getIfPresent(ElementType.class, name + bits).toJavaUtil();
  }

  private ByteOrder order() {
    return ((OrderedDataType) plain(dataset.getDataType())).getByteOrder();
  }

  @Override
  public void read(double[] into) throws IOException {
    for (int at = 0; at < into.length; at++) {
      if (cell == cellsInSlab) {
        slab = Hdf5File.guarded(file, this::nextSlab);
      }
      into[at] = unwritten.get(cell) ? fill : type.get(slab, cell);
      cell++;
    }
  }

  private ByteBuffer nextSlab() throws IOException {
    int[] sizes = shape.clone();
    sizes[0] = Math.min(rowsInASlab, shape[0] - nextRow);
    long[] origin = new long[shape.length];
    origin[0] = nextRow;
    ByteBuffer bytes =
        dataset instanceof CompactDataset
            ? dataset.getDataBuffer()
            : dataset.getSliceDataBuffer(origin, sizes);
    cell = 0;
    cellsInSlab = (int) (sizes[0] * cellsInARow);
    if (bytes.remaining() < cellsInSlab * type.bytes) {
      throw new EOFException();
    }
    if (fill != 0) {
      markUnwritten((ChunkedDataset) dataset);
    }
    nextRow += sizes[0];
    return bytes.slice().order(order());
  }

  /** jHDF gives zeros for those, whatever the fill value. */
  private void markUnwritten(ChunkedDataset chunked) {
    int[] sizes = chunked.getChunkDimensions();
    int[] origin = new int[shape.length];
    int[] last = {};
    boolean absent = false;
    Map<List<Integer>, Boolean> known = new HashMap<>();
    for (int at = 0; at < cellsInSlab; at++) {
      long rest = nextRow * cellsInARow + at;
      for (int axis = shape.length - 1; axis >= 0; axis--) {
        origin[axis] = (int) (rest % shape[axis]) / sizes[axis] * sizes[axis];
        rest /= shape[axis];
      }
      if (!Arrays.equals(origin, last)) {
        last = origin.clone();
        absent = known.computeIfAbsent(Ints.asList(last), unused -> lacks(chunked, origin));
      }
      unwritten.set(at, absent);
    }
  }

  private static boolean lacks(ChunkedDataset chunked, int[] origin) {
    try {
      chunked.getRawChunkBuffer(origin);
      return false;
    } catch (HdfException | IllegalArgumentException noSuchChunk) {
      return true;
    }
  }

  @Override
  public void close() throws IOException {
    owner.close();
  }
}
