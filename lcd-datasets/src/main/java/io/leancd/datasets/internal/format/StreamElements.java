package io.leancd.datasets.internal.format;

import com.google.common.io.ByteStreams;
import io.leancd.datasets.internal.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** The numbers that follow a header, up to the end of a stream. */
final class StreamElements implements Elements {
  private static final int CHUNK = 8192;

  private final InputStream in;
  private final ElementType type;
  private final ByteBuffer buffer;
  private long left;

  /** Refuses a shape that needs more than the {@code mostBytes} that can follow the header. */
  StreamElements(
      InputStream in, ElementType type, ByteOrder order, List<Integer> shape, long mostBytes)
      throws IOException {
    left = ArrayRows.product(shape);
    if (left > mostBytes / type.bytes) {
      throw new IOException(
          "its header claims %s cells, more than the file holds".formatted(Words.shape(shape)));
    }
    this.in = in;
    this.type = type;
    buffer = ByteBuffer.allocate(CHUNK * type.bytes).order(order);
  }

  @Override
  public void read(double[] into) throws IOException {
    for (int done = 0; done < into.length; done += CHUNK) {
      int count = Math.min(CHUNK, into.length - done);
      byte[] bytes = buffer.array();
      ByteStreams.readFully(in, bytes, 0, count * type.bytes);
      if (type == ElementType.UINT8) {
        // Pixels, by far the commonest, skip the choice of type for each cell.
        for (int i = 0; i < count; i++) {
          into[done + i] = bytes[i] & 0xff;
        }
      } else {
        for (int i = 0; i < count; i++) {
          into[done + i] = type.get(buffer, i);
        }
      }
    }
    left -= into.length;
    // Reaching the end also makes gzip and zip test their checksums.
    if (left == 0 && in.read() >= 0) {
      throw new IOException("it holds more than its header says");
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
