package io.leancd.datasets.internal.format;

import java.util.List;

/** Finds the lines above a table: words, or a word and a value, that do not fill its width. */
final class Titles {
  private final int fields;
  private final int filled;

  /**
   * @param fields the cells in one of the table's lines
   * @param filled how many of its columns hold anything
   */
  Titles(int fields, int filled) {
    this.fields = fields;
    this.filled = filled;
  }

  int count(List<Line> lines) {
    int titles = 0;
    while (titles < lines.size() - 1
        && isTitle(lines.get(titles), lines.subList(titles + 1, lines.size()))) {
      titles++;
    }
    return titles;
  }

  private boolean isTitle(Line line, List<Line> below) {
    boolean headerFollows =
        below.stream().anyMatch(next -> next.cells().size() >= fields && next.hasNamesOnly());
    if (isCommentedHeader(line, below.get(0))
        || namesOneIndexedColumn(line)
        || (!headerFollows && line.lacksNameOfIndex(below, fields))) {
      return false;
    }
    if (filled == 1 && isAboveOneColumnsName(line, below)) {
      return true;
    }
    List<String> cells = line.cells().stream().filter(cell -> !cell.isEmpty()).toList();
    boolean misfit =
        line.extent() > fields
            || line.cells().size() < fields
            || cells.size() < Math.min(2, filled);
    boolean halfEmpty = cells.size() * 2 <= filled;
    // In a table of words alone, a short line may be a row whose last cell is missing.
    boolean padded = line.extent() < filled && !below.get(below.size() - 1).hasNamesOnly();
    if (headerFollows && NumberSyntax.isWord(cells.get(0)) && (misfit || halfEmpty || padded)) {
      return true;
    }
    boolean fewWords =
        (cells.size() == 1 || halfEmpty) && cells.stream().allMatch(NumberSyntax::isWord);
    return misfit && (fewWords || cells.get(0).startsWith("#"));
  }

  /** Width cannot tell a title from one column's name, but a # or a blank line between can. */
  private static boolean isAboveOneColumnsName(Line line, List<Line> below) {
    int words = (int) below.stream().takeWhile(next -> NumberSyntax.isWord(next.cell(0))).count();
    return NumberSyntax.isWord(line.cell(0))
        && words > 0
        && words < below.size()
        && NumberSyntax.isNumber(below.get(words).cell(0))
        && (line.cell(0).startsWith("#") || below.get(words - 1).number() - line.number() > words);
  }

  /** As pandas saves a series. */
  private boolean namesOneIndexedColumn(Line line) {
    return fields == 2 && filled == 2 && line.extent() == 2 && line.cell(0).isEmpty();
  }

  /** NumPy puts "# " before a header, which makes one cell more between spaces. */
  private boolean isCommentedHeader(Line line, Line next) {
    return line.cell(0).equals("#")
        && line.cells().size() == fields + 1
        && !next.cell(0).startsWith("#")
        && !next.hasNamesOnly();
  }
}
