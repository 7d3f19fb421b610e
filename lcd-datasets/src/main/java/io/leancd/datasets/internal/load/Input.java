package io.leancd.datasets.internal.load;

import io.leancd.api.AtomicFiles;
import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.format.ForeignFormats;
import io.leancd.datasets.internal.format.MemoryRows;
import io.leancd.datasets.internal.format.TextFormat;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.MemoryTable;
import io.leancd.datasets.spi.RowReader;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.ZipException;

/**
 * A file with its format, or a table in memory, and the settings under which it is read. Turns
 * failures into messages.
 */
public final class Input {
  /** Sees one row as the file has it. */
  public interface Visitor {
    void visit(RowReader reader, double[] cells, int row) throws IOException;
  }

  /** What is done with one pass over the rows. */
  public interface Pass<T> {
    T run(RowReader reader) throws IOException;
  }

  /** The formats whose files always say what they are. */
  private static final Set<String> WITH_A_SIGNATURE = Set.of("hdf5", "idx", "mat", "npy", "npz");

  private interface Opener {
    RowReader open(Settings settings, Monitor monitor) throws IOException;
  }

  private record Origin(
      Path file,
      String format,
      Map<String, List<Integer>> variables,
      Opener opener,
      Optional<MemoryTable> table) {}

  private final Origin origin;
  private final Settings settings;
  private final Map<String, MemoryTable> tables;

  private Input(Origin origin, Settings settings, Map<String, MemoryTable> tables) {
    this.origin = origin;
    this.settings = settings;
    this.tables = tables;
  }

  /** The table of this name, if there is one. */
  public static Optional<Input> among(
      Map<String, MemoryTable> tables, String name, Settings settings) {
    return Optional.ofNullable(tables.get(name))
        .map(
            table -> {
              Path called = Locations.path(name);
              Opener opener = (own, monitor) -> new MemoryRows(called, table, own, monitor);
              return new Input(
                  new Origin(called, MemoryRows.FORMAT, Map.of(), opener, Optional.of(table)),
                  settings,
                  tables);
            });
  }

  public static Input open(Path file, Settings settings, Plugins plugins) {
    try {
      DataSource source = DataSource.of(file);
      DataFormat format = format(source, settings, plugins);
      if (WITH_A_SIGNATURE.contains(format.name())) {
        ForeignFormats.refuseInPlaceOf(format, source, plugins, "leave out `data.format`");
      }
      Opener opener = (own, monitor) -> format.open(source, own, monitor);
      return new Input(
          new Origin(
              source.file(), format.name(), format.variables(source), opener, Optional.empty()),
          settings,
          Map.of());
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  private static DataFormat format(DataSource source, Settings settings, Plugins plugins) {
    if (settings.has(DataKeys.FORMAT)) {
      return plugins.named(DataFormat.class, settings.get(DataKeys.FORMAT));
    }
    List<DataFormat> claims =
        plugins.all(DataFormat.class).stream().filter(format -> format.recognizes(source)).toList();
    // Whoever skips lines wants a table, and whoever adds a format wants that.
    if (settings.has(DataKeys.SKIP)
        || claims.stream().anyMatch(format -> !format.isReplaceable())) {
      claims = claims.stream().filter(format -> !format.isReplaceable()).toList();
    }
    if (claims.size() > 1) {
      throw new BadInputException(
          "%s could be in any of the formats %s; choose one with `data.format`."
              .formatted(
                  source.file(), Words.some(claims.stream().map(DataFormat::name).toList())));
    }
    return claims.isEmpty() ? plugins.named(DataFormat.class, TextFormat.NAME) : claims.get(0);
  }

  public static BadInputException unreadable(Path file, IOException failure) {
    String reason =
        failure instanceof EOFException ? "it ends too soon" : AtomicFiles.reason(failure);
    String remedy =
        failure instanceof FileSystemException
            ? "check the path and its permissions"
            : "copy or save it again";
    return new BadInputException(
        "Cannot read %s (%s%s); %s."
            .formatted(
                file, failure instanceof ZipException ? "damaged archive: " : "", reason, remedy),
        failure);
  }

  /** For a table in memory, its name. */
  public Path file() {
    return origin.file();
  }

  Optional<MemoryTable> inMemory() {
    return origin.table();
  }

  /** This input, whose labels and weights may be among these tables. */
  public Input beside(Map<String, MemoryTable> others) {
    return new Input(origin, settings, others);
  }

  /** Another of this file's variables, a table in memory, or another file. */
  Input companion(String name, Settings own, Plugins plugins) {
    return variables().containsKey(name)
        ? with(own.with(DataKeys.VARIABLE, name))
        : among(tables, name, own).orElseGet(() -> open(Locations.path(name), own, plugins));
  }

  public String format() {
    return origin.format();
  }

  public Map<String, List<Integer>> variables() {
    return origin.variables();
  }

  public Settings settings() {
    return settings;
  }

  /** A model has fixed its columns and their states, so that options for those cannot help. */
  String remedy(String inTraining, String forAModel) {
    return settings.get(Hints.FOR_MODEL) ? forAModel : inTraining;
  }

  /** Whether fewer rows take less memory. MATLAB and VCF list a matrix column by column. */
  public boolean canBeReadInPart() {
    return !RowChoice.needsAllRows(settings)
        && !Set.of("mat", "vcf").contains(format())
        && !settings.has(DataKeys.SAMPLES);
  }

  public Input with(Settings replacement) {
    return new Input(origin, replacement, tables);
  }

  /** The variable that was named, or else the file's only matrix. */
  Optional<String> variable() {
    Map<String, List<Integer>> variables = variables();
    List<String> candidates =
        variables.entrySet().stream()
            .filter(
                entry ->
                    variables.size() == 1
                        || entry.getValue().stream().filter(size -> size > 1).count() > 1)
            .map(Map.Entry::getKey)
            .toList();
    return settings
        .find(DataKeys.VARIABLE)
        // HDF5's tools begin a path with a slash.
        .map(name -> name.replaceFirst("^/", ""))
        .or(() -> candidates.size() == 1 ? Optional.of(candidates.get(0)) : Optional.empty());
  }

  /** Reads the file from its start. */
  public <T> T read(Monitor monitor, Pass<T> pass) {
    try (RowReader reader = origin.opener().open(withVariable(), monitor)) {
      return pass.run(reader);
    } catch (IOException e) {
      throw unreadable(file(), e);
    }
  }

  /** Reads some rows of a file of this width again, in the file's order. */
  public void reread(int width, int[] rows, Visitor visitor) {
    BitSet wanted = new BitSet();
    Arrays.stream(rows).forEach(wanted::set);
    read(
        Monitor.SILENT,
        reader -> {
          double[] cells = new double[width];
          for (int row = 0; row < wanted.length(); row++) {
            if (reader.layout().columns() != width || !reader.next(cells)) {
              throw new BadInputException(
                  "%s changed while it was being read; run again when it is complete."
                      .formatted(file()));
            }
            if (wanted.get(row)) {
              visitor.visit(reader, cells, row);
            }
          }
          return wanted;
        });
  }

  private Settings withVariable() {
    Map<String, List<Integer>> variables = variables();
    Optional<String> variable = variable();
    if (variables.isEmpty() && variable.isEmpty()) {
      return settings;
    }
    if (variables.isEmpty()) {
      throw new BadInputException(
          "%s (%s) has no variables; leave out `data.variable`.".formatted(file(), format()));
    }
    if (variable.filter(variables::containsKey).isEmpty()) {
      List<String> found =
          variables.entrySet().stream()
              .map(entry -> entry.getKey() + " (" + Words.shape(entry.getValue()) + ")")
              .toList();
      throw new BadInputException(
          "%s has %s %s; choose one with `data.variable`."
              .formatted(
                  file(),
                  variable
                      .map(name -> "no array of numbers named " + Words.quote(name) + ", but")
                      .orElse("the variables"),
                  Words.some(found)));
    }
    return settings.with(DataKeys.VARIABLE, variable.orElseThrow());
  }

  /** Where the reader's current cell is, such as "a.csv, line 3, column 2 ('age')". */
  private String place(RowReader reader, int row, int column) {
    return "%s, %s, column %s"
        .formatted(
            file(),
            reader.line() > 0 ? "line " + reader.line() : "row " + (row + 1),
            Columns.describe(reader.layout().names(), column));
  }

  /** Reads up to a cell again, to say where it is and how it is spelled. */
  public BadInputException badCell(int row, int column, String problem) {
    return read(
        Monitor.SILENT,
        reader -> {
          double[] cells = new double[reader.layout().columns()];
          for (int passed = 0; passed <= row; passed++) {
            reader.next(cells);
          }
          return badCell(reader, cells, row, column, problem);
        });
  }

  BadInputException badCell(RowReader reader, double[] cells, int row, int column, String problem) {
    String text = text(reader, cells, column);
    return new BadInputException(
        "%s: %s %s."
            .formatted(
                place(reader, row, column),
                text.isEmpty() ? "the cell" : Words.quote(text),
                problem));
  }

  /** The current row's cell as the file spells it, or as we would. */
  public static String text(RowReader reader, double[] cells, int column) {
    String text = reader.text(column);
    return text != null ? text : Cells.format(cells[column]);
  }

  /** Refuses a cell that gave no finite number, unless it is spelled as a missing one. */
  void requireMissing(RowReader reader, double[] cells, int row, int column) {
    String text = text(reader, cells, column);
    if (Cells.isMissing(text)) {
      return;
    }
    throw badCell(
        reader,
        cells,
        row,
        column,
        !Double.isNaN(cells[column])
            ? "is beyond the range of a float (3.4e38); mend it"
            : Cells.isNumber(text)
                ? "has a decimal mark that the first rows do not settle or do not use; mend it, or"
                    + " add `data.decimal=point` or `data.decimal=comma`"
                : "is not a number; "
                    + remedy(
                        "mend it, or set the column aside with `data.id`, `data.label` or"
                            + " `data.drop`",
                        "mend it, or remove the row"));
  }
}
