package io.leancd.datasets.internal.load;

import io.leancd.api.BadInputException;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.Layout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the settings that pick a file's columns by name or position. */
final class ColumnChoice {
  private static final Pattern POSITIONS = Pattern.compile("(\\d{1,9}|last)(?:-(\\d{1,9}|last))?");

  /** A later setting overrides an earlier one. */
  private static final List<Map.Entry<Setting<?>, Character>> ROLES =
      List.of(
          Map.entry(DataKeys.COLUMNS, Columns.DATA),
          Map.entry(DataKeys.GROUP, Columns.LABEL),
          Map.entry(DataKeys.WEIGHT_COLUMN, Columns.UNUSED),
          Map.entry(DataKeys.DROP, Columns.UNUSED),
          Map.entry(DataKeys.LABEL, Columns.LABEL),
          Map.entry(DataKeys.ID, Columns.ID),
          Map.entry(DataKeys.TARGET, Columns.LABEL));

  private ColumnChoice() {}

  /** The roles that the file suggests, overridden by those that the settings give. */
  static Columns of(Input input, Layout layout) {
    char usual =
        input.settings().has(DataKeys.COLUMNS) || input.settings().has(DataKeys.SITES)
            ? Columns.UNUSED
            : Columns.DATA;
    char[] roles = new char[layout.columns()];
    for (int column = 0; column < roles.length; column++) {
      roles[column] =
          switch (layout.content(column)) {
            case IDS -> Columns.ID;
            case LABELS -> Columns.LABEL;
            default -> usual;
          };
    }
    sites(input, layout).forEach(column -> roles[column] = Columns.DATA);
    for (Map.Entry<Setting<?>, Character> role : ROLES) {
      for (int column : find(input, layout, role.getKey())) {
        roles[column] = role.getValue();
      }
    }
    Columns columns = Columns.of(layout.names(), new String(roles));
    if (columns.modelled().length == 0) {
      throw new BadInputException(
          "No column of %s is left to model; check `data.columns`, `data.drop`, `data.id` and `data.label`."
              .formatted(input.file()));
    }
    return columns;
  }

  /** The columns of the sites that the settings choose. */
  private static IntStream sites(Input input, Layout layout) {
    if (!input.settings().has(DataKeys.SITES)) {
      return IntStream.empty();
    }
    if (input.settings().has(DataKeys.COLUMNS)) {
      throw new BadInputException(
          "Both `data.sites` and `data.columns` choose what to model; keep one.");
    }
    if (!Table.hasSequences(layout) && !layout.decided().has(DataKeys.CALLS)) {
      throw new BadInputException(
          "%s holds neither aligned sequences nor variants; use `data.columns` in place of `data.sites`."
              .formatted(input.file()));
    }
    int[] columns = SiteNumbers.columnsOfSites(layout);
    return input.settings().get(DataKeys.SITES).stream()
        .flatMapToInt(
            item ->
                positions(item.strip(), columns.length)
                    .orElseThrow(
                        () ->
                            new BadInputException(
                                "%s has no site %s for `data.sites`; give numbers from 1 to %d, or a range such as 1-2."
                                    .formatted(input.file(), Words.quote(item), columns.length))))
        .map(site -> columns[site]);
  }

  static boolean isMadeIn(Settings settings) {
    return Stream.of(DataKeys.COLUMNS, DataKeys.SITES, DataKeys.DROP, DataKeys.LABEL, DataKeys.ID)
        .anyMatch(settings::has);
  }

  /** The setting that makes one more column a label. */
  static String withLabel(Settings settings, int column) {
    List<String> labels = new ArrayList<>(settings.find(DataKeys.LABEL).orElse(List.of()));
    labels.add(String.valueOf(column + 1));
    return "`%s=%s`".formatted(DataKeys.LABEL, String.join(",", labels));
  }

  /** The columns that a setting lists. */
  static int[] find(Input input, Layout layout, Setting<?> setting) {
    if (setting.equals(DataKeys.TARGET) && Labels.areCalledLabel(input, layout)) {
      return new int[0];
    }
    Object value = input.settings().find(setting).map(Object.class::cast).orElse(List.of());
    String named = "`" + setting + "`";
    return (value instanceof List<?> items ? items : List.of(value))
        .stream()
            .map(item -> Cells.composed(item.toString().strip()))
            .flatMapToInt(
                item ->
                    layout.names().contains(item)
                        ? IntStream.of(byName(input.file(), layout, named, item))
                        : range(input.file(), layout, named, item))
            .toArray();
  }

  private static int byName(Path file, Layout layout, String named, String name) {
    int column = layout.names().indexOf(name);
    if (column != layout.names().lastIndexOf(name)) {
      throw new BadInputException(
          "%s has several columns named %s; give %s a position."
              .formatted(file, Words.quote(name), named));
    }
    int position = name.matches("[1-9]\\d{0,8}") ? Integer.parseInt(name) : column + 1;
    if (position != column + 1 && position <= layout.columns()) {
      throw new BadInputException(
          "In %s, %s %s could be a name or a position; write the position as a range: %3$s-%3$s, or %4$d-%4$d for the column of that name."
              .formatted(file, named, name, column + 1));
    }
    return column;
  }

  private static IntStream range(Path file, Layout layout, String named, String item) {
    return positions(item, layout.columns())
        .orElseThrow(
            () ->
                new BadInputException(
                    "%s has no column %s for %s; give a position from 1 to %d, a range such as 1-2, or last%s."
                        .formatted(
                            file,
                            Words.quote(item),
                            named,
                            layout.columns(),
                            layout.names().isEmpty()
                                ? ""
                                : ", or one of the names " + Words.some(layout.names()))));
  }

  /** The places, from 0, that a position or a range names among so many. */
  private static Optional<IntStream> positions(String item, int count) {
    Matcher range = POSITIONS.matcher(item);
    if (!range.matches()) {
      return Optional.empty();
    }
    int from = position(range.group(1), count);
    int to = range.group(2) == null ? from : position(range.group(2), count);
    return from >= 1 && from <= to && to <= count
        ? Optional.of(IntStream.range(from - 1, to))
        : Optional.empty();
  }

  private static int position(String text, int count) {
    return text.equals("last") ? count : Integer.parseInt(text);
  }
}
