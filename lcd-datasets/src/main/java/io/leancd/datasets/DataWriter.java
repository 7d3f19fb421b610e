package io.leancd.datasets;

import io.leancd.datasets.internal.Carried;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.load.GapPatterns;
import io.leancd.datasets.internal.load.Loaded;
import io.leancd.datasets.internal.load.Recipe;
import io.leancd.datasets.internal.write.Decoding;
import io.leancd.datasets.internal.write.FileOutput;
import io.leancd.datasets.internal.write.Filling;
import io.leancd.datasets.internal.write.Output;
import io.leancd.datasets.internal.write.Sheet;
import io.leancd.datasets.internal.write.SinkOutput;
import io.leancd.datasets.spi.RowSink;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes results atomically, a row at a time, in the format that the file's name ends in: .csv,
 * .tsv, .txt, .npy, .png, .fasta or .vcf, each perhaps with .gz. Ids, labels and a target go only
 * to text. An ordinary table's rows are written in its own layout. Immutable.
 */
public final class DataWriter {
  /** Gives rows of floats. Each is asked for once, in order, so they may be computed on demand. */
  @FunctionalInterface
  public interface FloatRows {
    void copyValues(int row, float[] into);
  }

  /** As {@link FloatRows}, in double precision. */
  @FunctionalInterface
  public interface DoubleRows {
    void copyValues(int row, double[] into);
  }

  /**
   * Gives the cells of samples that were not drawn, as they were spelled. Rows and modelled columns
   * count from 0.
   */
  @FunctionalInterface
  public interface HeldCells {
    Optional<String> at(int row, int column);
  }

  private final Output output;
  private final Optional<Long> gapSeed;
  private final HeldCells held;

  private DataWriter(Output output, Optional<Long> gapSeed, HeldCells held) {
    this.output = output;
    this.gapSeed = gapSeed;
    this.held = held;
  }

  private DataWriter(Output output) {
    this(output, Optional.empty(), (row, column) -> Optional.empty());
  }

  /** Checks the name at once, so call this before any long work. */
  public static DataWriter to(Path file) {
    return new DataWriter(new FileOutput(file, false));
  }

  /** A writer that hands its rows to a program. */
  public static DataWriter into(RowSink sink) {
    return new DataWriter(new SinkOutput(sink));
  }

  /**
   * A writer whose text tables of data have the training file's separator, header and columns, with
   * made-up ids. Any name will do.
   */
  public static DataWriter inTrainingLayout(Path file) {
    return new DataWriter(new FileOutput(file, true));
  }

  /**
   * A writer whose samples have gaps as often, and in the same columns together, as the training
   * rows had.
   */
  public DataWriter withGaps(long seed) {
    return new DataWriter(output, Optional.of(seed), held);
  }

  /**
   * A writer whose samples keep these cells, and get no gap there. In a table, a number that was
   * held would otherwise be any of its bin.
   */
  public DataWriter holding(HeldCells cells) {
    return new DataWriter(output, gapSeed, cells);
  }

  /** Writes new rows of visible states or probabilities, in the data's own units. */
  public void writeSamples(Preprocessing preprocessing, int count, FloatRows rows) {
    writeUnits(preprocessing, count, List.of(), List.of(), -1, rows);
  }

  /**
   * As {@link #writeSamples}, with a row for each of the input's, whose ids and labels they keep. A
   * target that they lack gets its likeliest class.
   */
  public void writeReconstructions(Preprocessing preprocessing, Data input, FloatRows rows) {
    writeUnits(
        preprocessing,
        input.rows(),
        input.loaded().ids(),
        input.loaded().labels(),
        input.loaded().target(),
        rows);
  }

  private void writeUnits(
      Preprocessing preprocessing,
      int count,
      List<Carried> ids,
      List<Carried> labels,
      int target,
      FloatRows rows) {
    Recipe recipe = preprocessing.recipe();
    Decoding decoding =
        new Decoding(
            recipe, count, known(labels, target), (into, row) -> rows.copyValues(row, into));
    Sheet.Rows samples =
        sink -> {
          for (int row = 0; row < count; row++) {
            double[] cells = decoding.cells(row);
            sink.accept(row, cells, heldAndMissing(preprocessing, row, cells));
          }
        };
    output.write(
        new Sheet(
            count,
            ids,
            decoding.among(labels, target),
            preprocessing.columnNames(),
            Optional.of(recipe),
            false,
            samples),
        decoding.among(Map.of()));
  }

  /** The spellings of one sample's cells that are not as drawn. Those that get a gap become NaN. */
  private @Nullable String[] heldAndMissing(Preprocessing preprocessing, int row, double[] cells) {
    Recipe recipe = preprocessing.recipe();
    @Nullable String[] known = new String[cells.length];
    IntFunction<Optional<String>> kept =
        column -> held.at(row, column).filter(cell -> !Cells.isMissing(cell));
    for (int column = 0; recipe.table() != null && column < cells.length; column++) {
      int at = column;
      known[column] =
          kept.apply(column).map(cell -> preprocessing.raw().inTableStyle(cell, at)).orElse(null);
    }
    GapPatterns gaps = recipe.gaps();
    if (gaps != null && gapSeed.isPresent()) {
      gaps.draw(gapSeed.get(), row)
          .filter(column -> kept.apply(column).isEmpty())
          .forEach(
              column -> {
                cells[column] = Double.NaN;
                known[column] = gaps.spelling();
              });
    }
    return known;
  }

  /**
   * Writes the input with its missing cells taken from these rows of visible units. Known cells are
   * copied from the file.
   */
  public void writeFilled(Data input, FloatRows rows) {
    Loaded loaded = input.loaded();
    Decoding decoding =
        new Decoding(
            loaded.recipe(),
            input.rows(),
            known(loaded.labels(), loaded.target()),
            (into, row) -> rows.copyValues(row, into));
    output.write(
        new Sheet(
            input.rows(),
            input.loaded().ids(),
            decoding.among(loaded.labels(), loaded.target()),
            input.columnNames(),
            Optional.of(loaded.recipe()),
            true,
            sink -> Filling.feed(loaded, decoding::cells, sink)),
        decoding.among(
            output.isLikeTraining(loaded.recipe()) ? Filling.unmodelled(loaded) : Map.of()));
  }

  /** Writes new columns of floats, such as features, beside each input row's ids and labels. */
  public void writeFeatures(Data input, List<String> names, FloatRows rows) {
    float[] row = new float[names.size()];
    output.write(
        new Sheet(
            input.rows(),
            input.loaded().ids(),
            input.loaded().labels(),
            names,
            Optional.empty(),
            false,
            fresh(
                input.rows(),
                index -> {
                  rows.copyValues(index, row);
                  return widened(row);
                })),
        Map.of());
  }

  /** Writes new columns of doubles, such as scores, beside each input row's ids and labels. */
  public void writeScores(Data input, List<String> names, DoubleRows rows) {
    writeTable(
        input.rows(),
        Stream.concat(input.ids().stream(), input.labels().stream()).toList(),
        names,
        rows);
  }

  /** Writes any columns of text, then columns of doubles. */
  public void writeTable(int count, List<TextColumn> texts, List<String> names, DoubleRows rows) {
    writeTable(count, texts, names, rows, List.of());
  }

  /** The same, with more columns of text at the end. */
  public void writeTable(
      int count,
      List<TextColumn> texts,
      List<String> names,
      DoubleRows rows,
      List<TextColumn> remarks) {
    double[] row = new double[names.size()];
    output.write(
        new Sheet(
            count,
            carried(texts),
            List.of(),
            names,
            Optional.empty(),
            true,
            fresh(
                count,
                index -> {
                  rows.copyValues(index, row);
                  return row;
                }),
            carried(remarks)),
        Map.of());
  }

  void write(Sheet sheet) {
    output.write(sheet, Map.of());
  }

  private static Optional<List<String>> known(List<Carried> labels, int target) {
    return target < 0 ? Optional.empty() : Optional.of(labels.get(target).values());
  }

  private static List<Carried> carried(List<TextColumn> columns) {
    return columns.stream().map(column -> new Carried(column.name(), column.values())).toList();
  }

  private static double[] widened(float[] cells) {
    return IntStream.range(0, cells.length).mapToDouble(column -> cells[column]).toArray();
  }

  private static Sheet.Rows fresh(int count, IntFunction<double[]> rows) {
    return sink -> {
      for (int row = 0; row < count; row++) {
        double[] cells = rows.apply(row);
        sink.accept(row, cells, new String[cells.length]);
      }
    };
  }
}
