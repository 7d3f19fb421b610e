package io.leancd.datasets.spi;

import io.leancd.api.BadInputException;
import io.leancd.datasets.internal.WholeGzip;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.Zips;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A file's content, taken out of gzip or out of a zip that holds nothing else. */
public final class DataSource {
  private static final int HEAD_BYTES = 4096;
  private static final int BUFFER_BYTES = 1 << 16;

  /** No deflated stream grows by more than this factor. */
  private static final long MOST_INFLATION = 1032;

  private interface Opener {
    InputStream open() throws IOException;
  }

  private final Path file;
  private final String name;
  private final Opener opener;
  private final long mostBytes;
  private final boolean packed;
  private final byte[] head;

  private DataSource(Path file, String name, Opener opener, long mostBytes, boolean packed)
      throws IOException {
    this.file = file;
    this.name = name.toLowerCase(Locale.ROOT);
    this.opener = opener;
    this.mostBytes = mostBytes;
    this.packed = packed;
    try (InputStream in = opener.open()) {
      head = in.readNBytes(HEAD_BYTES);
    }
  }

  /** Looks at a file's first bytes. Nothing stays open. */
  public static DataSource of(Path file) throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new BadInputException("%s is a folder or a pipe; give a plain file.".formatted(file));
    }
    DataSource source =
        new DataSource(
            file,
            String.valueOf(file.getFileName()),
            () -> Files.newInputStream(file),
            Files.size(file),
            false);
    if (source.startsWith("PK\3\4")) {
      source = source.unzipped();
    }
    return source.startsWith("\037\213") ? source.gunzipped() : source;
  }

  private DataSource unzipped() throws IOException {
    try (ZipFile zip = Zips.open(file)) {
      List<ZipEntry> entries = Zips.files(zip);
      if (entries.stream().allMatch(entry -> entry.getName().endsWith(".npy"))) {
        return this;
      }
      if (entries.stream().anyMatch(entry -> entry.getName().endsWith("/data.pkl"))) {
        throw new BadInputException(
            "%s is a PyTorch file, and pickles are never loaded; save its tensors with numpy.savez."
                .formatted(file));
      }
      if (entries.size() > 1) {
        throw new BadInputException(
            "%s is an archive of %d files (%s); unpack the one to read or, if it is a workbook, save its sheet as CSV."
                .formatted(
                    file,
                    entries.size(),
                    Words.some(entries.stream().map(ZipEntry::getName).toList())));
      }
      ZipEntry only = entries.get(0);
      return new DataSource(
          file,
          only.getName(),
          () -> Zips.read(Zips.open(file), only.getName()),
          only.getSize(),
          true);
    }
  }

  private DataSource gunzipped() throws IOException {
    return new DataSource(
        file,
        name.replaceFirst("\\.gz$", ""),
        () -> WholeGzip.of(open(), BUFFER_BYTES),
        mostBytes * MOST_INFLATION,
        true);
  }

  /** The file on the disk, for messages. */
  public Path file() {
    return file;
  }

  /** The content's name in lower case, such as "digits.csv" for Digits.csv.gz. */
  public String name() {
    return name;
  }

  /** Whether the content is not the file itself, but was compressed into it. */
  public boolean isPacked() {
    return packed;
  }

  /** A length that the content cannot exceed, against which to check what a header claims. */
  public long mostBytes() {
    return mostBytes;
  }

  /** The first few thousand bytes, a character for each. */
  public String head() {
    return new String(head, StandardCharsets.ISO_8859_1);
  }

  public boolean startsWith(String magic) {
    return head().startsWith(magic);
  }

  /** The content from its start, buffered. */
  public InputStream open() throws IOException {
    return new BufferedInputStream(opener.open(), BUFFER_BYTES);
  }
}
