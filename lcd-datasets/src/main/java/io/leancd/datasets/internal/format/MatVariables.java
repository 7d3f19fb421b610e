package io.leancd.datasets.internal.format;

import com.google.common.io.ByteStreams;
import com.google.common.io.CountingInputStream;
import com.google.common.primitives.Ints;
import io.leancd.datasets.spi.DataSource;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.InflaterInputStream;

/**
 * Walks the arrays of real numbers in a file of MATLAB's format 5. The file is a row of elements,
 * each a type, a length and its bytes; an array is one that holds others, perhaps deflated.
 */
final class MatVariables implements Closeable {
  static final int VERSION_OFFSET = 124;

  private static final int HEADER_BYTES = 128;
  private static final int TAG_BYTES = 8;
  private static final int MATRIX = 14;
  private static final int COMPRESSED = 15;
  private static final int SPARSE_CLASS = 5;
  private static final int LAST_NUMERIC_CLASS = 15;
  private static final int LOGICAL = 0x200;
  private static final int COMPLEX = 0x800;

  private static final Map<Integer, ElementType> TYPES =
      Map.of(
          1,
          ElementType.INT8,
          2,
          ElementType.UINT8,
          3,
          ElementType.INT16,
          4,
          ElementType.UINT16,
          5,
          ElementType.INT32,
          6,
          ElementType.UINT32,
          7,
          ElementType.FLOAT32,
          9,
          ElementType.FLOAT64,
          12,
          ElementType.INT64,
          13,
          ElementType.UINT64);

  /** An element within an array. Its content must be read before the next one's. */
  private record Part(int type, long bytes, InputStream content) {}

  private final CountingInputStream file;
  private final ByteOrder order;
  private long nextElement = HEADER_BYTES;
  private InputStream array = InputStream.nullInputStream();
  private int padding;
  private int flags;
  private String name = "";
  private List<Integer> shape = List.of();

  MatVariables(DataSource source) throws IOException {
    order =
        source.head().startsWith("MI", VERSION_OFFSET + 2)
            ? ByteOrder.BIG_ENDIAN
            : ByteOrder.LITTLE_ENDIAN;
    file = new CountingInputStream(source.open());
  }

  /** Goes to the next array of real numbers; false at the end. */
  boolean next() throws IOException {
    while (true) {
      ByteStreams.skipFully(file, nextElement - file.getCount());
      byte[] tag = file.readNBytes(TAG_BYTES);
      if (tag.length == 0) {
        return false;
      }
      ByteBuffer head = whole(tag, TAG_BYTES);
      int type = head.getInt();
      long bytes = Integer.toUnsignedLong(head.getInt());
      nextElement = file.getCount() + bytes;
      array = ByteStreams.limit(file, bytes);
      if (type == COMPRESSED) {
        array = new InflaterInputStream(array);
        head = whole(array.readNBytes(TAG_BYTES), TAG_BYTES);
        type = head.getInt();
        bytes = head.getInt();
      }
      if (type != MATRIX) {
        throw damaged();
      }
      if (bytes != 0 && readHeader()) {
        return true;
      }
    }
  }

  private boolean readHeader() throws IOException {
    padding = 0;
    flags = bytes(part(), Integer.BYTES).getInt();
    int kind = flags & 0xff;
    if (kind < SPARSE_CLASS || kind > LAST_NUMERIC_CLASS || (flags & COMPLEX) != 0) {
      return false;
    }
    shape = Ints.asList(integers());
    name = StandardCharsets.UTF_8.decode(bytes(part(), 0)).toString();
    if (shape.size() < 2 || Collections.min(shape) < 0) {
      throw damaged();
    }
    // MATLAB keeps its objects' own data in an array without a name.
    return !name.isEmpty();
  }

  String name() {
    return name;
  }

  List<Integer> shape() {
    return shape;
  }

  boolean isSparse() {
    return (flags & 0xff) == SPARSE_CLASS;
  }

  /** The current dense array's cells, column by column. Closing them closes the file. */
  Elements cells() throws IOException {
    Part part = part();
    InputStream cells =
        new FilterInputStream(part.content()) {
          /** Asked only after the last cell. */
          @Override
          public int read() throws IOException {
            int extra = in.read();
            finish();
            return extra;
          }

          @Override
          public void close() throws IOException {
            MatVariables.this.close();
          }
        };
    return new StreamElements(cells, type(part), order, shape, part.bytes());
  }

  /** The current sparse array. */
  SparseMatrix sparse() throws IOException {
    int[] downs = integers();
    int[] starts = integers();
    if (starts.length == 0 || starts[starts.length - 1] < 0) {
      throw damaged();
    }
    return SparseMatrix.ofColumns(
        shape.get(0), shape.get(1), starts, downs, values(starts[starts.length - 1]));
  }

  private int[] integers() throws IOException {
    Part part = part();
    ElementType type = type(part);
    ByteBuffer bytes = bytes(part, 0);
    return IntStream.range(0, bytes.limit() / type.bytes)
        .map(at -> (int) type.get(bytes, at))
        .toArray();
  }

  /** A sparse array's values, which follow its two lists of integers. */
  private double[] values(int count) throws IOException {
    Part part = part();
    // MATLAB calls the values of a logical array doubles, but gives each one byte.
    boolean bytewise = (flags & LOGICAL) != 0 && part.bytes() < (long) count * type(part).bytes;
    ElementType type = bytewise ? ElementType.UINT8 : type(part);
    ByteBuffer bytes = bytes(part, (long) count * type.bytes);
    finish();
    return IntStream.range(0, count).mapToDouble(at -> type.get(bytes, at)).toArray();
  }

  /** Reaching the ends makes zlib, and any gzip or zip around the file, test their checksums. */
  private void finish() throws IOException {
    ByteStreams.exhaust(array);
    ByteStreams.exhaust(file);
  }

  private Part part() throws IOException {
    ByteStreams.skipFully(array, padding);
    ByteBuffer tag = whole(array.readNBytes(TAG_BYTES), TAG_BYTES);
    int first = tag.getInt();
    // Up to four bytes may stand in the tag itself, with their number beside the type.
    int within = first >>> 16;
    if (within > Integer.BYTES) {
      throw damaged();
    }
    long bytes = within > 0 ? within : Integer.toUnsignedLong(tag.getInt());
    padding = within > 0 ? 0 : (int) (-bytes & 7);
    InputStream content =
        within > 0
            ? new ByteArrayInputStream(tag.array(), Integer.BYTES, within)
            : ByteStreams.limit(array, bytes);
    return new Part(first & 0xffff, bytes, content);
  }

  private ByteBuffer bytes(Part part, long atLeast) throws IOException {
    if (part.bytes() < atLeast || part.bytes() > Integer.MAX_VALUE) {
      throw damaged();
    }
    return whole(part.content().readNBytes((int) part.bytes()), part.bytes());
  }

  private ByteBuffer whole(byte[] bytes, long wanted) throws EOFException {
    if (bytes.length < wanted) {
      throw new EOFException();
    }
    return ByteBuffer.wrap(bytes).order(order);
  }

  private static ElementType type(Part part) throws IOException {
    return Optional.ofNullable(TYPES.get(part.type())).orElseThrow(MatVariables::damaged);
  }

  private static IOException damaged() {
    return new IOException("it is not a whole MATLAB file");
  }

  @Override
  public void close() throws IOException {
    try (file) {
      array.close();
    }
  }
}
