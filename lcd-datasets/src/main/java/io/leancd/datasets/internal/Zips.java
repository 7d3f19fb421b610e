package io.leancd.datasets.internal;

import io.leancd.api.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Reads zip archives, with the checksum test that {@link ZipFile} leaves out. */
public final class Zips {
  private static final Map<String, String> METHODS =
      Map.of(
          "9",
          "Deflate64",
          "12",
          "bzip2",
          "14",
          "LZMA",
          "93",
          "Zstandard",
          "95",
          "xz",
          "98",
          "PPMd");

  private Zips() {}

  /** Latin-1 accepts any name that is not flagged as UTF-8. */
  public static ZipFile open(Path file) throws IOException {
    try {
      return new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
    } catch (ZipException e) {
      // The JDK has only its message to tell these from damage.
      String reason = String.valueOf(e.getMessage());
      Matcher method = Pattern.compile("compression method: (\\d+)").matcher(reason);
      String what =
          method.find()
              ? "compressed with "
                  + METHODS.getOrDefault(method.group(1), "method " + method.group(1))
              : "encrypted";
      if (reason.contains("compression method") || reason.contains("encrypted")) {
        throw new BadInputException(
            "%s is a zip archive that is %s; unpack it, and give the file itself."
                .formatted(file, what),
            e);
      }
      throw e;
    }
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
