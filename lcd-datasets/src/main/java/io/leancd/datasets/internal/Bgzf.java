package io.leancd.datasets.internal;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.GZIPOutputStream;

/**
 * Writes what bgzip does, which tabix can index: small gzip members that state their lengths, and
 * an empty one last.
 */
public final class Bgzf extends FilterOutputStream {
  private static final byte[] HEADER = HexFormat.of().parseHex("1f8b08040000000000ff060042430200");
  private static final byte[] END =
      HexFormat.of().parseHex("1f8b08040000000000ff0600424302001b0003000000000000000000");

  /** A member is at most 65,536 bytes, even if its content does not shrink. */
  private static final int MOST_CONTENT = 0xff00;

  private static final int PLAIN_HEADER_BYTES = 10;

  private final ByteArrayOutputStream content = new ByteArrayOutputStream();
  private boolean closed;

  public Bgzf(OutputStream out) {
    super(out);
  }

  /** Cut between two members, such a file is still sound gzip, and only its last member tells. */
  public static void requireWhole(Path file) throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      byte[] bytes = new byte[END.length];
      if (in.read(bytes) == bytes.length
          && Arrays.equals(bytes, 0, 4, HEADER, 0, 4)
          && Arrays.equals(
              bytes,
              PLAIN_HEADER_BYTES,
              HEADER.length,
              HEADER,
              PLAIN_HEADER_BYTES,
              HEADER.length)) {
        in.seek(in.length() - END.length);
        in.readFully(bytes);
        if (!Arrays.equals(bytes, END)) {
          throw new EOFException();
        }
      }
    }
  }

  @Override
  public void write(int one) throws IOException {
    write(new byte[] {(byte) one}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      int count = Math.min(length - done, MOST_CONTENT - content.size());
      content.write(bytes, offset + done, count);
      done += count;
      if (content.size() == MOST_CONTENT) {
        writeMember();
      }
    }
  }

  private void writeMember() throws IOException {
    ByteArrayOutputStream member = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(member)) {
      content.writeTo(gzip);
    }
    content.reset();
    int body = member.size() - PLAIN_HEADER_BYTES;
    int lastByte = HEADER.length + Short.BYTES + body - 1;
    out.write(HEADER);
    out.write(new byte[] {(byte) lastByte, (byte) (lastByte >> Byte.SIZE)});
    out.write(member.toByteArray(), PLAIN_HEADER_BYTES, body);
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      if (content.size() > 0) {
        writeMember();
      }
      out.write(END);
      super.close();
    }
  }
}
