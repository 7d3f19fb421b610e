package io.leancd.datasets.internal.write;

import com.google.common.primitives.Ints;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Named arrays, as {@code numpy.savez} writes them. */
public final class NpzOutput implements Closeable {
  private static final LocalDateTime NO_TIME = LocalDateTime.of(1980, 2, 1, 0, 0);

  private final ZipOutputStream zip;

  public NpzOutput(OutputStream out) {
    zip = new ZipOutputStream(out);
    zip.setLevel(Deflater.BEST_SPEED);
  }

  public void matrix(String name, float[][] rows) throws IOException {
    begin(name, "<f4", List.of(rows.length, rows[0].length));
    for (float[] row : rows) {
      write(row);
    }
  }

  public void vector(String name, float[] values) throws IOException {
    begin(name, "<f4", List.of(values.length));
    write(values);
  }

  public void integers(String name, List<Integer> values) throws IOException {
    begin(name, "<i4", List.of(values.size()));
    write(Ints.toArray(values));
  }

  public void bytes(String name, byte[] values) throws IOException {
    begin(name, "|u1", List.of(values.length));
    zip.write(values);
  }

  /** Of one width, which needs no pickle. */
  public void texts(String name, List<String> texts) throws IOException {
    int width =
        Math.max(
            1,
            texts.stream().mapToInt(text -> text.codePointCount(0, text.length())).max().orElse(0));
    begin(name, "<U" + width, List.of(texts.size()));
    for (String text : texts) {
      write(Arrays.copyOf(text.codePoints().toArray(), width));
    }
  }

  private void begin(String name, String type, List<Integer> shape) throws IOException {
    ZipEntry entry = new ZipEntry(name + ".npy");
    entry.setTimeLocal(NO_TIME);
    zip.putNextEntry(entry);
    NpyOutput.writeHeader(type, shape, zip);
  }

  private void write(float[] values) throws IOException {
    ByteBuffer bytes = room(values.length);
    bytes.asFloatBuffer().put(values);
    zip.write(bytes.array());
  }

  private void write(int[] values) throws IOException {
    ByteBuffer bytes = room(values.length);
    bytes.asIntBuffer().put(values);
    zip.write(bytes.array());
  }

  private static ByteBuffer room(int count) {
    return ByteBuffer.allocate(count * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
