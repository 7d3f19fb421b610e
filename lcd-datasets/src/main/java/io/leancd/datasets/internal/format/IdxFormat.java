package io.leancd.datasets.internal.format;

import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.RowReader;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The big-endian arrays in which MNIST is published. */
public final class IdxFormat implements DataFormat {
  private static final Map<Integer, ElementType> TYPES =
      Map.of(
          0x08,
          ElementType.UINT8,
          0x09,
          ElementType.INT8,
          0x0B,
          ElementType.INT16,
          0x0C,
          ElementType.INT32,
          0x0D,
          ElementType.FLOAT32,
          0x0E,
          ElementType.FLOAT64);

  @Override
  public String name() {
    return "idx";
  }

  @Override
  public String summary() {
    return "IDX arrays, as MNIST is published";
  }

  @Override
  public boolean recognizes(DataSource source) {
    return TYPES.keySet().stream()
        .anyMatch(code -> source.startsWith("\0\0" + Character.toString(code)));
  }

  @Override
  public RowReader open(DataSource source, Settings settings, Monitor monitor) throws IOException {
    return Opening.with(
        new DataInputStream(source.open()),
        in -> {
          int magic = in.readInt();
          ElementType type = TYPES.get(magic >> 8);
          if (type == null) {
            throw new IOException("it does not begin as an IDX file does");
          }
          List<Integer> shape = new ArrayList<>();
          while (shape.size() < (magic & 0xff)) {
            int size = in.readInt();
            if (size < 0) {
              throw new IOException("its header claims a negative size");
            }
            shape.add(size);
          }
          long body = source.mostBytes() - Integer.BYTES * (1L + shape.size());
          return new ArrayRows(
              source.file(),
              shape,
              false,
              ArrayRows.samplesLast(settings, false),
              new StreamElements(in, type, ByteOrder.BIG_ENDIAN, shape, body));
        });
  }
}
