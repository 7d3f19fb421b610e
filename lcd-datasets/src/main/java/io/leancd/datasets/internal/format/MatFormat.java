package io.leancd.datasets.internal.format;

import com.google.common.base.Preconditions;
import com.google.common.primitives.Ints;
import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.DataSettings;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.RowReader;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.format.Mat5Reader;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Source;
import us.hebi.matlab.mat.types.Sources;
import us.hebi.matlab.mat.types.Sparse;

/** MATLAB's format 5, which it writes with -v6 and -v7. The chosen variable is read whole. */
public final class MatFormat implements DataFormat {
  private static final String CUSTOMARY_TEXT = "MATLAB 5.0 MAT-file";
  private static final int VERSION_OFFSET = 124;
  private static final Set<MatlabType> NOT_NUMBERS =
      Set.of(
          MatlabType.Cell,
          MatlabType.Structure,
          MatlabType.Object,
          MatlabType.Character,
          MatlabType.Function,
          MatlabType.Opaque);

  @Override
  public String name() {
    return "mat";
  }

  @Override
  public String summary() {
    return "MATLAB arrays, dense or sparse, saved with -v7 or -v6";
  }

  @Override
  public boolean recognizes(DataSource source) {
    // The text is customary; the version and the byte order are required.
    return source.startsWith(CUSTOMARY_TEXT)
        || source.startsWith("MATLAB 7.3 MAT")
        || source.head().startsWith("\0\1IM", VERSION_OFFSET)
        || source.head().startsWith("\1\0MI", VERSION_OFFSET);
  }

  private static MatFile read(DataSource source, Mat5Reader.EntryFilter filter) throws IOException {
    if (source.startsWith("MATLAB 7.3")) {
      throw new BadInputException(
          "%s is in MATLAB's format 7.3; load it there and save it again with save('data.mat', '-v7')."
              .formatted(source.file()));
    }
    try (InputStream in = source.open();
        Source bytes = Sources.wrapInputStream(withCustomaryText(in))) {
      return Mat5.newReader(bytes)
          .setEntryFilter(filter)
          .setBufferAllocator(new OnHeap(source))
          .disableSubsystemProcessing()
          .readMat();
    } catch (BadInputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // The library meets damage with whichever exception comes first, and wraps it.
      throw damaged(e);
    }
  }

  /** The library insists on text that the format leaves free. */
  private static InputStream withCustomaryText(InputStream in) throws IOException {
    byte[] text = CUSTOMARY_TEXT.getBytes(StandardCharsets.US_ASCII);
    in.skipNBytes(text.length);
    return new SequenceInputStream(new ByteArrayInputStream(text), in);
  }

  private static IOException damaged(Exception cause) {
    return new IOException("it is not a whole MATLAB file", cause);
  }

  @Override
  public Map<String, List<Integer>> variables(DataSource source) throws IOException {
    Map<String, List<Integer>> shapes = new LinkedHashMap<>();
    read(
            source,
            header -> {
              if (!NOT_NUMBERS.contains(header.getType())
                  && !header.isComplex()
                  && !header.getName().isEmpty()) {
                Preconditions.checkArgument(Ints.min(header.getDimensions()) >= 0);
                shapes.put(header.getName(), Ints.asList(header.getDimensions()));
              }
              return false;
            })
        .close();
    if (shapes.isEmpty()) {
      throw new BadInputException(
          "%s holds no whole array of real numbers; save the matrix itself, outside any struct or cell."
              .formatted(source.file()));
    }
    return shapes;
  }

  @Override
  public RowReader open(DataSource source, Settings settings, Monitor monitor) throws IOException {
    String name = settings.get(DataSettings.VARIABLE);
    MatFile file = read(source, header -> header.getName().equals(name));
    if (file.getNumEntries() == 0) {
      throw new EOFException();
    }
    Matrix matrix = file.getMatrix(name);
    List<Integer> shape = Ints.asList(matrix.getDimensions());
    boolean samplesLast = ArrayRows.samplesLast(settings, shape.size() > 2);
    if (!settings.has(DataSettings.SAMPLES)) {
      explain(source.file() + ": " + name, shape, samplesLast, monitor);
    }
    if (!(matrix instanceof Sparse sparse)) {
      return new ArrayRows(source.file(), shape, true, samplesLast, new Values(matrix));
    }
    try (sparse) {
      return new SparseRows(source.file(), sparse, samplesLast);
    } catch (IndexOutOfBoundsException e) {
      throw damaged(e);
    }
  }

  /** Both ways round are common in MATLAB. Samples usually outnumber their features. */
  private static void explain(
      String what, List<Integer> shape, boolean samplesLast, Monitor monitor) {
    String reading =
        "%s is %s, and %s."
            .formatted(
                what,
                Words.shape(shape),
                samplesLast
                    ? "the last axis is taken to count the samples; if the first does, add"
                        + " --samples rows"
                    : "each row is taken as a sample; if each column is one, add --samples"
                        + " columns");
    if (shape.get(samplesLast ? shape.size() - 1 : 0) < Collections.max(shape)) {
      monitor.warning(reading);
    } else {
      monitor.note(reading);
    }
  }

  private static final class Values implements Elements {
    private final Matrix matrix;
    private int position;

    Values(Matrix matrix) {
      this.matrix = matrix;
    }

    @Override
    public void read(double[] into) throws IOException {
      try {
        for (int i = 0; i < into.length; i++) {
          into[i] = matrix.getDouble(position++);
        }
      } catch (IndexOutOfBoundsException e) {
        throw damaged(e);
      }
    }

    @Override
    public void close() throws IOException {
      matrix.close();
    }
  }

  /**
   * Refuses a claimed size before allocating it, and keeps buffers where the heap's limit governs
   * them.
   */
  private record OnHeap(DataSource source) implements BufferAllocator {
    @Override
    public ByteBuffer allocate(int bytes) {
      if (bytes > Runtime.getRuntime().maxMemory()) {
        throw Limits.tooLarge(source.file().toString());
      }
      return ByteBuffer.allocate(bytes);
    }

    @Override
    public void release(ByteBuffer buffer) {}
  }
}
