package io.leancd.datasets.internal;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.stream.Collectors;

/** Pieces of one-line messages. */
public final class Words {
  private static final int MOST_ITEMS = 8;
  private static final int MOST_CHARACTERS = 40;

  private Words() {}

  /** Text from a file, short and free of control characters, in quotes. */
  public static String quote(String text) {
    return "'" + plain(Ascii.truncate(text, MOST_CHARACTERS, "...")) + "'";
  }

  /** The first few items, and how many more there are. */
  public static String some(List<String> items) {
    return some(items, MOST_ITEMS);
  }

  public static String some(List<String> items, int most) {
    String first = plain(String.join(", ", items.subList(0, Math.min(items.size(), most))));
    return items.size() > most ? first + " and " + (items.size() - most) + " more" : first;
  }

  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** Such as "28 x 28". */
  public static String shape(List<Integer> sizes) {
    return sizes.stream().map(String::valueOf).collect(Collectors.joining(" x "));
  }

  private static String plain(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }
}
