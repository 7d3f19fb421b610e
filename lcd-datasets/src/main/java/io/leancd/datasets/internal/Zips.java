package io.leancd.datasets.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Reads zip archives, with the checksum test that {@link ZipFile} leaves out. */
public final class Zips {
  private Zips() {}

  /** Latin-1 accepts any name that is not flagged as UTF-8. */
  public static ZipFile open(Path file) throws IOException {
    return new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
  }

  /** The entries, without folders and the hidden files that macOS adds. */
  public static List<ZipEntry> files(ZipFile zip) {
    return zip.stream()
        .filter(
            entry ->
                !entry.isDirectory() && !entry.getName().matches("(.*/)?(\\._[^/]*|\\.DS_Store)"))
        .map(ZipEntry.class::cast)
        .toList();
  }

  /** One entry's bytes. Closing the stream closes the archive. */
  public static InputStream read(ZipFile zip, String name) throws IOException {
    ZipEntry entry = zip.getEntry(name);
    return new CheckedInputStream(zip.getInputStream(entry), new CRC32()) {
      @Override
      public int read() throws IOException {
        return checked(super.read());
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        return checked(super.read(into, offset, length));
      }

      private int checked(int result) throws IOException {
        if (result < 0 && getChecksum().getValue() != entry.getCrc()) {
          throw new IOException("the checksum of " + Words.quote(name) + " is wrong");
        }
        return result;
      }

      @Override
      public void close() throws IOException {
        zip.close();
      }
    };
  }
}
