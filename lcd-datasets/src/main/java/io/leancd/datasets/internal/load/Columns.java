package io.leancd.datasets.internal.load;

import io.leancd.api.BadInputException;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.datasets.DataSettings;
import io.leancd.datasets.ImageShape;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.Layout.Content;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What becomes of each column of a file.
 *
 * @param names the file's names, or none
 * @param roles a letter for each column of the file
 * @param modelled the file's columns that the model sees, in the model's order
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Columns(List<String> names, String roles, int[] modelled) {
  // Model files hold these letters.
  public static final char DATA = 'd';
  public static final char ID = 'i';
  public static final char LABEL = 'l';
  public static final char UNUSED = '-';

  private static final Pattern POSITIONS = Pattern.compile("(\\d{1,9}|last)(?:-(\\d{1,9}|last))?");

  public static Columns of(List<String> names, String roles) {
    return new Columns(names, roles, withRole(roles, DATA));
  }

  /** The roles that the file suggests, overridden by those that the settings give. */
  static Columns choose(Path file, Layout layout, Settings settings) {
    char[] roles = new char[layout.columns()];
    for (int column = 0; column < roles.length; column++) {
      Content content = layout.content(column);
      roles[column] =
          content == Content.IDS
              ? ID
              : content == Content.LABELS
                  ? LABEL
                  : settings.has(DataSettings.COLUMNS) ? UNUSED : DATA;
    }
    Map<Setting<?>, Character> given = new LinkedHashMap<>();
    given.put(DataSettings.COLUMNS, DATA);
    given.put(DataSettings.GROUP, LABEL);
    given.put(DataSettings.WEIGHT_COLUMN, UNUSED);
    given.put(DataSettings.DROP, UNUSED);
    given.put(DataSettings.LABEL, LABEL);
    given.put(DataSettings.ID, ID);
    given.forEach(
        (setting, role) ->
            Arrays.stream(find(file, layout, settings, setting))
                .forEach(column -> roles[column] = role));
    Columns columns = of(layout.names(), new String(roles));
    if (columns.modelled.length == 0) {
      throw new BadInputException(
          "No column of %s is left to model; check --columns, --drop, --id and --label."
              .formatted(file));
    }
    return columns;
  }

  static boolean areChosenIn(Settings settings) {
    return Stream.of(
            DataSettings.COLUMNS,
            DataSettings.DROP,
            DataSettings.LABEL,
            DataSettings.ID,
            DataSettings.WEIGHT_COLUMN)
        .anyMatch(settings::has);
  }

  /** The columns that a setting lists. */
  static int[] find(Path file, Layout layout, Settings settings, Setting<?> setting) {
    Object value = settings.find(setting).map(Object.class::cast).orElse(List.of());
    String flag = "--" + setting.key().substring("data.".length());
    return (value instanceof List<?> items ? items : List.of(value))
        .stream().flatMapToInt(item -> find(file, layout, flag, item.toString().strip())).toArray();
  }

  private static IntStream find(Path file, Layout layout, String flag, String item) {
    List<String> names = layout.names();
    if (names.contains(item)) {
      if (names.indexOf(item) != names.lastIndexOf(item)) {
        throw new BadInputException(
            "%s has several columns named %s; give %s a position."
                .formatted(file, Words.quote(item), flag));
      }
      if (Cells.isNumber(item)
          && !item.equals(String.valueOf(names.indexOf(item) + 1))
          && item.matches("[1-9]\\d{0,8}")
          && Integer.parseInt(item) <= layout.columns()) {
        throw new BadInputException(
            "In %s, %s %s could be a name or a position; write the position as a range: %3$s-%3$s, or %4$d-%4$d for the column of that name."
                .formatted(file, flag, item, names.indexOf(item) + 1));
      }
      return IntStream.of(names.indexOf(item));
    }
    Matcher range = POSITIONS.matcher(item);
    if (range.matches()) {
      int from = position(range.group(1), layout);
      int to = range.group(2) == null ? from : position(range.group(2), layout);
      if (from >= 1 && from <= to && to <= layout.columns()) {
        return IntStream.range(from - 1, to);
      }
    }
    throw new BadInputException(
        "%s has no column %s for %s; give a position from 1 to %d, a range such as 1-2, or last%s."
            .formatted(
                file,
                Words.quote(item),
                flag,
                layout.columns(),
                names.isEmpty() ? "" : ", or one of the names " + Words.some(names)));
  }

  private static int position(String text, Layout layout) {
    return text.equals("last") ? layout.columns() : Integer.parseInt(text);
  }

  private static int[] withRole(String roles, char role) {
    return IntStream.range(0, roles.length())
        .filter(column -> roles.charAt(column) == role)
        .toArray();
  }

  public int[] withRole(char role) {
    return withRole(roles, role);
  }

  /** Whether the header's names tell the columns apart, as pandas' 0, 1, 2 do not. */
  boolean areNamed() {
    return !names.isEmpty()
        && !IntStream.range(0, modelled.length)
            .allMatch(i -> names.get(modelled[i]).isEmpty() || isOrdinal(i));
  }

  private boolean isOrdinal(int index) {
    return names
        .get(modelled[index])
        .equals(String.valueOf(index + (names.get(modelled[0]).equals("1") ? 1 : 0)));
  }

  /**
   * A name for each of the file's columns that is neither empty nor a number: its own, or one made
   * up.
   */
  public List<String> writtenNames() {
    boolean named = areNamed();
    Map<Character, Integer> seen = new HashMap<>();
    List<String> written = new ArrayList<>();
    for (int column = 0; column < roles.length(); column++) {
      char role = roles.charAt(column);
      int count = seen.merge(role, 1, Integer::sum);
      String own = names.isEmpty() || (role == DATA && !named) ? "" : names.get(column);
      String stem = role == ID ? "id" : role == LABEL ? "label" : role == DATA ? "v" : "unused";
      written.add(
          Cells.isNumber(own)
              ? stem + own
              : !own.isEmpty() ? own : count == 1 && role != DATA ? stem : stem + count);
    }
    return written;
  }

  public List<String> modelledNames() {
    return Arrays.stream(modelled).mapToObj(writtenNames()::get).toList();
  }

  /** These columns, with a picture that the file lists column by column put in rows. */
  Columns upright(ImageShape image) {
    int[] reordered = new int[modelled.length];
    for (int cell = 0; cell < reordered.length; cell++) {
      int pixel = cell / image.channels();
      int plane = cell % image.channels() * image.height() * image.width();
      reordered[cell] =
          modelled[plane + pixel % image.width() * image.height() + pixel / image.width()];
    }
    return new Columns(names, roles, reordered);
  }

  /** Such as "3 ('age')". */
  static String describe(List<String> names, int column) {
    return (column + 1)
        + (names.isEmpty() || names.get(column).isEmpty()
            ? ""
            : " (" + Words.quote(names.get(column)) + ")");
  }

  /** Such as "columns 3-807; ids: 2; labels: 1". */
  public String summary() {
    return "columns "
        + ranges(DATA)
        + (roles.indexOf(ID) < 0 ? "" : "; ids: " + ranges(ID))
        + (roles.indexOf(LABEL) < 0 ? "" : "; labels: " + ranges(LABEL))
        + (roles.indexOf(UNUSED) < 0 ? "" : "; not used: " + ranges(UNUSED));
  }

  private String ranges(char role) {
    List<String> ranges = new ArrayList<>();
    for (int from = roles.indexOf(role); from >= 0; ) {
      int to = from;
      while (to + 1 < roles.length() && roles.charAt(to + 1) == role) {
        to++;
      }
      ranges.add(
          from == to
              ? describe(names, from)
              : (from + 1)
                  + "-"
                  + (to + 1)
                  + (names.isEmpty()
                      ? ""
                      : " (%s to %s)"
                          .formatted(Words.quote(names.get(from)), Words.quote(names.get(to)))));
      from = roles.indexOf(role, to + 1);
    }
    return Words.some(ranges);
  }
}
