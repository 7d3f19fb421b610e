package io.leancd.datasets.internal.format;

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
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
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
    return source.startsWith("MATLAB 5.0 MAT") || source.startsWith("MATLAB 7.3 MAT");
  }

  private static MatFile read(DataSource source, Mat5Reader.EntryFilter filter) throws IOException {
    if (source.startsWith("MATLAB 7.3")) {
      throw new BadInputException(
          "%s is in MATLAB's format 7.3; load it there and save it again with save('data.mat', '-v7')."
              .formatted(source.file()));
    }
    try (InputStream in = source.open();
        Source bytes = Sources.wrapInputStream(in)) {
      return Mat5.newReader(bytes)
          .setEntryFilter(filter)
          .setBufferAllocator(new OnHeap(source))
          .disableSubsystemProcessing()
          .readMat();
    } catch (BadInputException e) {
      throw e;
    } catch (RuntimeException e) {
      // The library meets damage with whichever unchecked exception comes first.
      throw new IOException("it is not a whole MATLAB file", e);
    }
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
    if (!settings.has(DataSettings.SAMPLES) && shape.size() == 2) {
      String reading =
          "%s: %s is %s, and each row is taken as a sample; if each column is one, add --samples columns."
              .formatted(source.file(), name, Words.shape(shape));
      if (shape.get(1) > shape.get(0)) {
        monitor.warning(reading);
      } else {
        monitor.note(reading);
      }
    }
    return new ArrayRows(source.file(), shape, true, samplesLast, new Values(matrix));
  }

  private static final class Values implements Elements {
    private final Matrix matrix;
    private long position;

    Values(Matrix matrix) {
      this.matrix = matrix;
    }

    @Override
    public void read(double[] into) throws IOException {
      int rows = matrix.getNumRows();
      boolean sparse = matrix instanceof Sparse;
      try {
        for (int i = 0; i < into.length; i++, position++) {
          into[i] =
              sparse
                  ? matrix.getDouble((int) (position % rows), (int) (position / rows))
                  : matrix.getDouble((int) position);
        }
      } catch (IndexOutOfBoundsException e) {
        throw new IOException("a variable holds less than its header says", e);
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
