package io.leancd.cli.internal;

import com.google.common.collect.ImmutableMap;
import io.leancd.api.Warning;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a command found: named values in order, printed as text or as one JSON object. A value is a
 * string, number, boolean or path, or a list or map of values. As text, a map is an indented
 * section and a list of maps is a table.
 */
public final class Result {
  private static final int LONGEST_LINE = 160;

  private final Map<String, Object> values = new LinkedHashMap<>();
  private @Nullable String text;
  private List<Warning> warnings = List.of();

  public Result put(String name, Object value) {
    values.put(name, value instanceof Path ? value.toString() : value);
    return this;
  }

  public Result putAll(Map<String, ?> more) {
    more.forEach(this::put);
    return this;
  }

  /** Replaces the usual layout for people. The JSON keeps the values. */
  public Result asText(String lines) {
    text = lines;
    return this;
  }

  /** Cuts long lines in the text for people, as those with a number for each column are. */
  public Result abridged() {
    return asText(
        toText().lines().map(Result::abridged).collect(Collectors.joining("\n", "", "\n")));
  }

  private static String abridged(String line) {
    String rest = " ... (--json has all)";
    if (line.length() <= LONGEST_LINE) {
      return line;
    }
    int end = LONGEST_LINE - rest.length();
    // Half a number would be another number.
    int comma = line.lastIndexOf(',', end - 1);
    return line.substring(0, comma > 0 ? comma + 1 : end) + rest;
  }

  void warned(List<Warning> given) {
    warnings = given;
  }

  /** People have seen the warnings as they came. A value of that name keeps its place. */
  String toJson() {
    Map<String, Object> all = new LinkedHashMap<>(values);
    all.putIfAbsent("warnings", listed(warnings));
    return Json.write(all) + "\n";
  }

  private static List<Map<String, String>> listed(List<Warning> warnings) {
    return warnings.stream()
        .<Map<String, String>>map(
            warning -> ImmutableMap.of("code", warning.code(), "message", warning.message()))
        .toList();
  }

  String toText() {
    return text != null ? text : section(values);
  }

  private static String section(Map<?, ?> values) {
    List<List<String>> pairs = new ArrayList<>();
    StringBuilder blocks = new StringBuilder();
    values.forEach(
        (name, value) -> {
          if (value instanceof Map<?, ?> inner) {
            blocks.append(cell(name)).append(":\n").append(section(inner).indent(2));
          } else if (value instanceof List<?> rows
              && !rows.isEmpty()
              && rows.stream().allMatch(Map.class::isInstance)) {
            blocks.append(cell(name)).append(":\n").append(Text.columns(cells(rows)).indent(2));
          } else {
            pairs.add(List.of(cell(name), cell(value)));
          }
        });
    return Text.columns(pairs) + blocks;
  }

  /** A header of all the maps' keys, and under it a line for each map. */
  public static List<List<String>> cells(List<?> rows) {
    Set<Object> names = new LinkedHashSet<>();
    rows.forEach(row -> names.addAll(((Map<?, ?>) row).keySet()));
    List<List<String>> lines = new ArrayList<>();
    lines.add(names.stream().map(Result::cell).toList());
    rows.forEach(
        row -> lines.add(names.stream().map(name -> cell(((Map<?, ?>) row).get(name))).toList()));
    return lines;
  }

  private static String cell(@Nullable Object value) {
    return Failures.oneLine(Text.of(value));
  }
}
