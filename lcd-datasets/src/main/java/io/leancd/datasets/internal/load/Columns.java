package io.leancd.datasets.internal.load;

import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.Frame;
import io.leancd.datasets.internal.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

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

  static Columns of(List<String> names, String roles) {
    return new Columns(names, roles, withRole(roles, DATA));
  }

  private static int[] withRole(String roles, char role) {
    return IntStream.range(0, roles.length())
        .filter(column -> roles.charAt(column) == role)
        .toArray();
  }

  int[] withRole(char role) {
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

  /** These columns, with other roles for some. */
  Columns with(Map<Integer, Character> others) {
    char[] changed = roles.toCharArray();
    others.forEach((column, role) -> changed[column] = role);
    return of(names, new String(changed));
  }

  /** These columns, with a picture that the file lists column by column put in rows. */
  Columns upright(Frame image) {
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
  String summary() {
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
