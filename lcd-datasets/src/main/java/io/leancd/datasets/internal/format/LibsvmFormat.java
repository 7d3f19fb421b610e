package io.leancd.datasets.internal.format;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.Layout.Content;
import io.leancd.datasets.spi.RowReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lines of a label and then index:value pairs. The label is column 1. */
public final class LibsvmFormat implements DataFormat {
  private static final String LABEL = "[-+]?[\\d.]+([eE][-+]?\\d+)?";
  private static final String PAIR = "(qid|\\d+):[^\\s,;:#]*";

  /** How a line begins: a label, a list of classes or neither, and then pairs. */
  private static final Pattern LINE =
      Pattern.compile("((%s|\\d[\\d,]*)\\s+)?%s(\\s+\\d+:|\\s*(#|$))".formatted(LABEL, PAIR));

  private static final Splitter TOKENS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

  @Override
  public String name() {
    return "libsvm";
  }

  @Override
  public String summary() {
    return "Sparse rows: a label, then index:value pairs";
  }

  @Override
  public boolean recognizes(DataSource source) {
    // A row of zeros is a label alone, which says nothing either way.
    List<String> lines =
        TextFormat.start(source)
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#") && !line.matches(LABEL))
            .toList();
    long fitting = lines.stream().filter(line -> LINE.matcher(line).lookingAt()).count();
    return fitting > 0 && 2 * fitting >= lines.size();
  }

  @Override
  public RowReader open(DataSource source, Settings settings, Monitor monitor) throws IOException {
    int lowest = 1;
    int highest = 0;
    Optional<Integer> stated;
    try (Lines lines = new Lines(source, settings)) {
      while (lines.next()) {
        lowest = lines.pairs.isEmpty() ? lowest : Math.min(lowest, lines.pairs.firstKey());
        highest = lines.pairs.isEmpty() ? highest : Math.max(highest, lines.pairs.lastKey());
      }
      stated = lines.statedFirst.filter(index -> !Hints.asFirstRelease(settings));
    }
    int first = new FirstIndex(lowest, highest, stated).choose(source.file(), settings, monitor);
    long features = settings.find(DataKeys.WIDTH).map(Long::valueOf).orElse(highest + 1L - first);
    Limits.checkColumns(source.file(), features);
    List<Content> contents =
        new ArrayList<>(Collections.nCopies((int) features + 1, Content.NUMBERS));
    contents.set(0, Content.LABELS);
    return new Rows(
        new Lines(source, settings),
        first,
        Layout.of(contents).with(DataKeys.WIDTH, (int) features).with(DataKeys.FIRST_INDEX, first));
  }

  private record Rows(Lines lines, int first, Layout layout) implements RowReader {
    @Override
    public boolean next(double[] cells) throws IOException {
      if (!lines.next()) {
        return false;
      }
      Arrays.fill(cells, 0);
      cells[0] = NumberSyntax.POINT.parse(lines.label);
      lines.pairs.forEach(
          (index, value) -> {
            if (index < first || index - first >= cells.length - 1) {
              throw lines.bad(
                  "index %d is outside %d..%d; give a file of that width, or correct `data.first-index` or `data.width`"
                      .formatted(index, first, first + cells.length - 2));
            }
            cells[index - first + 1] = value;
          });
      return true;
    }

    @Override
    public @Nullable String text(int column) {
      return column == 0 ? lines.label : null;
    }

    @Override
    public long line() {
      return lines.records.line();
    }

    @Override
    public void close() throws IOException {
      lines.close();
    }
  }

  private static final class Lines implements Closeable {
    final Path file;
    final Records records;
    final SortedMap<Integer, Double> pairs = new TreeMap<>();
    String label = "";
    Optional<Integer> statedFirst = Optional.empty();

    Lines(DataSource source, Settings settings) throws IOException {
      file = source.file();
      records = Records.lines(source, settings);
    }

    boolean next() throws IOException {
      do {
        if (!records.next()) {
          return false;
        }
        statedFirst = statedFirst.or(() -> FirstIndex.statedBy(records.text(0)));
      } while (records.text(0).startsWith("#"));
      List<String> tokens = TOKENS.splitToList(records.text(0).split("#", 2)[0]);
      label = tokens.isEmpty() || tokens.get(0).contains(":") ? "" : tokens.get(0);
      pairs.clear();
      for (String token : tokens.subList(label.isEmpty() ? 0 : 1, tokens.size())) {
        if (!token.startsWith("qid:")) {
          add(token);
        }
      }
      return true;
    }

    private void add(String pair) {
      int colon = pair.indexOf(':');
      Integer index = Ints.tryParse(pair.substring(0, Math.max(colon, 0)));
      String text = pair.substring(colon + 1);
      double value = text.contains(",") ? Double.NaN : NumberSyntax.POINT.parse(text);
      if (index == null
          || index < 0
          || (Double.isNaN(value) && (text.isEmpty() || !Cells.isMissing(text)))) {
        throw bad(Words.quote(pair) + " is not index:value; mend it");
      }
      if (pairs.put(index, value) != null) {
        throw bad("index " + index + " comes twice; keep one");
      }
    }

    BadInputException bad(String problem) {
      return new BadInputException("%s, line %d: %s.".formatted(file, records.line(), problem));
    }

    @Override
    public void close() throws IOException {
      records.close();
    }
  }
}
