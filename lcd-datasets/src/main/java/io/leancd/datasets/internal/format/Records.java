package io.leancd.datasets.internal.format;

import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import io.leancd.api.BadInputException;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.DataSource;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The records of a text file that are not blank, with white space around their fields removed.
 * Fields stay in one buffer, so that a number never becomes a string.
 */
final class Records implements Closeable {
  private static final int MOST_FIELD_CHARACTERS = 1 << 22;

  /** Room for the most columns, each with its index and all its digits. */
  private static final int MOST_LINE_CHARACTERS = 1 << 26;

  private static final int LONGEST_MARK = 4;
  private static final char NO_SEPARATOR = '\uFFFF';
  private static final char NO_QUOTE = '\uFFFE';

  private final Path file;
  private final char separator;
  private final CsvReader<Boolean> reader;
  private final Iterator<Boolean> iterator;
  private char[] characters = new char[1024];
  private int[] bounds = new int[64];
  private int size;
  private long line;
  private int emptyRows;
  private boolean firstIsQuoted;
  private boolean anyIsQuoted;
  private boolean keepsQuotedBlanks;

  private Records(DataSource source, Settings settings, char separator, char quote)
      throws IOException {
    Charset charset = charset(settings);
    file = source.file();
    this.separator = separator;
    reader =
        CsvReader.builder()
            .fieldSeparator(separator)
            .quoteCharacter(quote)
            // Looking for a mark, the library pads a shorter file with NULs.
            .detectBomHeader(source.head().length() >= LONGEST_MARK)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .allowExtraCharsAfterClosingQuote(true)
            .maxBufferSize(separator == NO_SEPARATOR ? MOST_LINE_CHARACTERS : MOST_FIELD_CHARACTERS)
            .build(new Collector(), source.open(), charset);
    iterator = reader.iterator();
  }

  /** Fields that may be quoted. A run of spaces counts as one separator. */
  static Records fields(DataSource source, Settings settings, char separator) throws IOException {
    return new Records(source, settings, separator, '"');
  }

  /** Each line as one field: the separator and the quote are characters that text never has. */
  static Records lines(DataSource source, Settings settings) throws IOException {
    return new Records(source, settings, NO_SEPARATOR, NO_QUOTE);
  }

  private static Charset charset(Settings settings) {
    String name = settings.find(DataKeys.ENCODING).orElse("UTF-8");
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "Unknown encoding '%s'; give one such as UTF-8 or windows-1252.".formatted(name), e);
    }
  }

  /** In a table of one column, a line of {@code ""} is how writers spell a missing cell. */
  void keepQuotedBlanks() {
    keepsQuotedBlanks = true;
  }

  boolean next() throws IOException {
    try {
      while (iterator.hasNext()) {
        if (iterator.next()) {
          return true;
        }
      }
      return false;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (CsvParseException e) {
      if (separator == NO_SEPARATOR) {
        throw new BadInputException(
            "%s, line %d exceeds %d characters; give each row a line of its own."
                .formatted(file, line, MOST_LINE_CHARACTERS),
            e);
      }
      throw new BadInputException(
          "%s, line %d: a cell exceeds %d characters or a row %d cells; look for a quote that is not closed."
              .formatted(file, line, MOST_FIELD_CHARACTERS, Units.MOST),
          e);
    }
  }

  long line() {
    return line;
  }

  int size() {
    return size;
  }

  /** How many rows of nothing but separators have been passed over. */
  int emptyRows() {
    return emptyRows;
  }

  boolean isEmpty(int field) {
    return bounds[field] == bounds[field + 1];
  }

  String text(int field) {
    return new String(characters, bounds[field], bounds[field + 1] - bounds[field]);
  }

  List<String> texts() {
    return IntStream.range(0, size).mapToObj(this::text).toList();
  }

  /** Overwrites all of {@code into} with the fields from {@code first} on. */
  void numbers(int first, NumberSyntax syntax, double[] into) {
    for (int at = 0; at < into.length; at++) {
      into[at] = syntax.parse(characters, bounds[first + at], bounds[first + at + 1]);
    }
  }

  /** Whether the record begins as a comment does. */
  boolean beginsWithHash() {
    return !firstIsQuoted && !isEmpty(0) && characters[0] == '#';
  }

  /** Whether a quoted field holds a line with a row's separators, as after a stray quote. */
  boolean swallowedARow(int fields) {
    for (int at = 0; anyIsQuoted && at < bounds[size]; at++) {
      if (characters[at] == '\n' || characters[at] == '\r') {
        return texts().stream()
            .flatMap(text -> text.lines().skip(1))
            .anyMatch(rest -> CharMatcher.is(separator).countIn(rest) >= fields - 1);
      }
    }
    return false;
  }

  /** Refuses text that did not decode, since two such names could become one. */
  String decoded(String text, long atLine) {
    if (text.indexOf('\uFFFD') >= 0) {
      throw new BadInputException(
          "%s, line %d: %s is not valid text; save the file as UTF-8, or name its encoding, as with `data.encoding=windows-1252`."
              .formatted(file, atLine, Words.quote(text)));
    }
    return text;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  private static boolean isSpace(char c) {
    // No-break and zero-width spaces, a stray byte-order mark, and the end mark of DOS.
    return c == ' '
        || c == '\t'
        || c == 0x1A
        || (c >= 0xA0 && (Character.isSpaceChar(c) || c == 0x200B || c == 0xFEFF));
  }

  private final class Collector extends AbstractBaseCsvCallbackHandler<Boolean> {
    @Override
    protected void handleBegin(long startingLine) {
      line = startingLine;
      anyIsQuoted = false;
      size = 0;
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
      int from = offset;
      int to = offset + length;
      while (from < to && isSpace(buffer[from])) {
        from++;
      }
      while (from < to && isSpace(buffer[to - 1])) {
        to--;
      }
      if (from == to && separator == ' ' && !quoted) {
        return;
      }
      // A quote after ", " is not one to the parser.
      if (!quoted
          && from > offset
          && to - from > 1
          && buffer[from] == '"'
          && buffer[to - 1] == '"') {
        from++;
        to--;
      }
      anyIsQuoted |= quoted;
      if (size == 0) {
        firstIsQuoted = quoted;
      }
      int end = bounds[size];
      if (end + to - from > characters.length) {
        characters = Arrays.copyOf(characters, 2 * (end + to - from));
      }
      if (size + 2 > bounds.length) {
        if (size > Limits.MOST_COLUMNS) {
          throw new CsvParseException("too many fields");
        }
        bounds = Arrays.copyOf(bounds, 2 * bounds.length);
      }
      while (from < to) {
        characters[end++] = buffer[from++];
      }
      bounds[++size] = end;
    }

    @Override
    protected Boolean buildRecord() {
      if (bounds[size] == 0 && size > 1) {
        emptyRows++;
      }
      return bounds[size] > 0 || (keepsQuotedBlanks && size == 1 && anyIsQuoted);
    }
  }
}
