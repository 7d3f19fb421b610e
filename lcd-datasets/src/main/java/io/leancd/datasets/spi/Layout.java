package io.leancd.datasets.spi;

import io.leancd.api.Setting;
import io.leancd.api.Settings;
import java.util.Collections;
import java.util.List;

/** What a file says about its columns, which are counted from 0 here. Immutable. */
public final class Layout {
  /** What a column holds, as far as the file tells. */
  public enum Content {
    NUMBERS,
    /** Words, which the user must give a role unless the units are categorical. */
    TEXT,
    /** One site of aligned sequences, which makes the units categorical. */
    LETTERS,
    IDS,
    LABELS
  }

  private final List<Content> contents;
  private final List<String> names;
  private final long rows;
  private final Settings decided;

  private Layout(List<Content> contents, List<String> names, long rows, Settings decided) {
    this.contents = List.copyOf(contents);
    this.names = List.copyOf(names);
    this.rows = rows;
    this.decided = decided;
  }

  /** Nameless columns of numbers. */
  public static Layout numbers(int columns) {
    return of(Collections.nCopies(columns, Content.NUMBERS));
  }

  /** Nameless columns with these contents. */
  public static Layout of(List<Content> contents) {
    return new Layout(contents, List.of(), -1, Settings.defaults());
  }

  /** This layout with a name, which may be empty, for each column; or with none. */
  public Layout withNames(List<String> names) {
    if (!names.isEmpty() && names.size() != columns()) {
      throw new IllegalArgumentException(names.size() + " names for " + columns() + " columns");
    }
    return new Layout(contents, names, rows, decided);
  }

  /** This layout with the number of rows that the file claims. */
  public Layout withRows(long rows) {
    return new Layout(contents, names, rows, decided);
  }

  /** This layout with a setting that the file settles, such as its separator or image shape. */
  public <T> Layout with(Setting<T> setting, T value) {
    return new Layout(contents, names, rows, decided.with(setting, value));
  }

  public int columns() {
    return contents.size();
  }

  public Content content(int column) {
    return contents.get(column);
  }

  /** One name for each column, or none. */
  public List<String> names() {
    return names;
  }

  /** The rows that the file claims; negative if it does not say. */
  public long rows() {
    return rows;
  }

  /** The settings given to {@link #with}. */
  public Settings decided() {
    return decided;
  }
}
