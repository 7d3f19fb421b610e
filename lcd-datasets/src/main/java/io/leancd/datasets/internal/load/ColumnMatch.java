package io.leancd.datasets.internal.load;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.format.Plink;
import io.leancd.datasets.spi.Layout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds a model's columns in a later file: by name where both have names, else by position. */
public final class ColumnMatch {
  private ColumnMatch() {}

  static Columns match(Input input, Layout layout, Columns trained, Monitor monitor) {
    Columns own = ColumnChoice.of(input, layout);
    boolean chosen = ColumnChoice.isMadeIn(input.settings());
    List<String> wanted = trained.modelledNames();
    Map<String, List<Integer>> positions = positionsByName(own, chosen);
    List<String> absent = wanted.stream().filter(name -> !positions.containsKey(name)).toList();
    if (absent.isEmpty() && own.areNamed()) {
      return byName(input.file(), own, trained, positions);
    }
    List<String> flipped = Plink.countedOtherwise(absent, own.names());
    if (!flipped.isEmpty()) {
      throw new BadInputException(
          "%s counts other alleles than the model's %s; write it again with PLINK's --recode-allele (--export-allele in PLINK 2)."
              .formatted(input.file(), Words.some(flipped, 3)));
    }
    if (trained.areNamed() && own.areNamed()) {
      if (absent.size() < wanted.size() || own.modelled().length != wanted.size()) {
        throw new BadInputException(
            "%s lacks the model's columns %s; its own are %s. Rename or add them."
                .formatted(
                    input.file(),
                    Words.some(absent),
                    Words.some(chosen ? own.modelledNames() : own.names())));
      }
      monitor.warning(
          "columns-by-position",
          "%s shares no column name with the model (%s), so columns are matched by position."
              .formatted(input.file(), Words.some(wanted)));
      return own;
    }
    boolean suggested =
        own.modelled().length < layout.columns() && own.modelled().length == wanted.size();
    if (!chosen && !suggested && layout.columns() == trained.roles().length()) {
      return Columns.of(layout.names(), trained.roles());
    }
    if (own.modelled().length != wanted.size()) {
      throw new BadInputException(
          "%s has %s to model, but the model takes %d; %s."
              .formatted(
                  input.file(),
                  Words.count(own.modelled().length, "column"),
                  wanted.size(),
                  layout.rows() == wanted.size()
                      ? "if a sample is a column, add `data.samples=columns`"
                      : "give a file like the training data, or choose with `data.columns`,"
                          + " `data.drop`, `data.id` and `data.label`"));
    }
    return own;
  }

  /** Where a later file has a column of the training file, modelled or not; -1 if nowhere. */
  public static int place(Columns trained, int column, Columns later) {
    if (!trained.areNamed() || !later.areNamed()) {
      return trained.roles().equals(later.roles()) ? column : -1;
    }
    // Columns that share a name are matched in order.
    String name = trained.names().get(column);
    return IntStream.range(0, later.names().size())
        .filter(place -> later.names().get(place).equals(name))
        .skip(Collections.frequency(trained.names().subList(0, column), name))
        .findFirst()
        .orElse(-1);
  }

  /** A column that is named by a number also answers to the name under which we write it. */
  private static Map<String, List<Integer>> positionsByName(Columns own, boolean onlyModelled) {
    Map<String, List<Integer>> positions = new HashMap<>();
    List<String> names = own.writtenNames();
    for (int column = 0; column < own.names().size(); column++) {
      if (!onlyModelled || own.roles().charAt(column) == Columns.DATA) {
        positions.computeIfAbsent(names.get(column), unused -> new ArrayList<>()).add(column);
      }
    }
    return positions;
  }

  private static Columns byName(
      Path file, Columns own, Columns trained, Map<String, List<Integer>> positions) {
    char[] roles = own.roles().replace(Columns.DATA, Columns.UNUSED).toCharArray();
    List<String> trainedNames = trained.writtenNames();
    Map<String, Integer> used = new HashMap<>();
    int[] modelled = new int[trained.modelled().length];
    int found = 0;
    for (int column = 0; column < trainedNames.size(); column++) {
      String name = trainedNames.get(column);
      char role = trained.roles().charAt(column);
      List<Integer> places = positions.getOrDefault(name, List.of());
      // Columns that share a name are matched in order.
      int occurrence = used.merge(name, 1, Integer::sum) - 1;
      if (occurrence < places.size()) {
        roles[places.get(occurrence)] = role;
        if (role == Columns.DATA) {
          modelled[found++] = places.get(occurrence);
        }
      } else if (role == Columns.DATA) {
        throw new BadInputException(
            "%s has fewer columns named %s than the model; add the others."
                .formatted(file, Words.quote(name)));
      }
    }
    for (int column = 0; column < roles.length; column++) {
      String name = own.names().get(column);
      // What our own outputs call the columns that they carry.
      if (roles[column] == Columns.UNUSED
          && !used.containsKey(name)
          && positions.containsKey(name)
          && name.matches("(id|label)\\d*")) {
        roles[column] = name.startsWith("id") ? Columns.ID : Columns.LABEL;
      }
    }
    return new Columns(own.names(), new String(roles), modelled);
  }
}
