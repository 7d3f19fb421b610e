package io.leancd.datasets.internal;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Unpacks gzip. The JDK's stream takes a later member with a damaged header for the file's end. */
public final class WholeGzip extends GZIPInputStream {
  private static final int TRAILER_BYTES = 8;

  /** Tapes and tar pad a file with zeros up to a block of this size. */
  private static final int MOST_PADDING = 10_240;

  private final Packed packed;
  private long readAtLastFill;

  private WholeGzip(Packed packed, int bufferBytes) throws IOException {
    super(packed, bufferBytes);
    this.packed = packed;
  }

  public static InputStream of(InputStream in, int bufferBytes) throws IOException {
    return new WholeGzip(new Packed(in), bufferBytes);
  }

  @Override
  protected void fill() throws IOException {
    super.fill();
    readAtLastFill = packed.count;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = super.read(into, offset, length);
    if (count < 0) {
      long end = readAtLastFill - inf.getRemaining() + TRAILER_BYTES;
      packed.readNBytes(MOST_PADDING + 1);
      if (packed.upToLastNonZero > end || packed.count - end > MOST_PADDING) {
        throw new ZipException("what follows its first %d bytes is not gzip".formatted(end));
      }
    }
    return count;
  }

  private static final class Packed extends FilterInputStream {
    private long count;
    private long upToLastNonZero;

    Packed(InputStream in) {
      super(in);
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int got = in.read(into, offset, length);
      int used = Math.max(got, 0);
      while (used > 0 && into[offset + used - 1] == 0) {
        used--;
      }
      upToLastNonZero = used > 0 ? count + used : upToLastNonZero;
      count += Math.max(got, 0);
      return got;
    }

    /** Java 17 looks for another member only if this is not zero. */
    @Override
    public int available() {
      return 1;
    }
  }
}
