package io.leancd.datasets;

import io.leancd.api.AtomicFiles;
import io.leancd.api.BadInputException;
import io.leancd.datasets.internal.Carried;
import io.leancd.datasets.internal.load.Loaded;
import io.leancd.datasets.internal.load.Recipe;
import io.leancd.datasets.internal.write.Filling;
import io.leancd.datasets.internal.write.NpyOutput;
import io.leancd.datasets.internal.write.PngOutput;
import io.leancd.datasets.internal.write.Sheet;
import io.leancd.datasets.internal.write.TextOutput;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/**
 * Writes results atomically, a row at a time, in the format that the file's name ends in: .csv,
 * .tsv, .txt, .npy, .png or .fasta, each perhaps with .gz. Ids and labels go only to text.
 * Immutable.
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

  private static final Pattern NAME =
      Pattern.compile(".*\\.(csv|tsv|txt|npy|png|fasta|fas|fa|afa)(\\.gz)?");

  private final Path file;
  private final String extension;
  private final boolean gzip;
  private final boolean trainingLayout;

  private DataWriter(Path file, boolean trainingLayout) {
    Matcher name = NAME.matcher(String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT));
    boolean known = name.matches();
    if (!known && !trainingLayout) {
      throw new BadInputException(
          "Cannot tell what to write to %s; end its name in .csv, .tsv, .txt, .npy, .png or .fasta."
              .formatted(file));
    }
    this.file = file;
    this.extension = known ? name.group(1) : "txt";
    this.gzip = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    this.trainingLayout = trainingLayout;
  }

  /** Checks the name at once, so call this before any long work. */
  public static DataWriter to(Path file) {
    return new DataWriter(file, false);
  }

  /**
   * A writer whose text tables of data have the training file's separator, header and columns, with
   * made-up ids. Any name will do.
   */
  public static DataWriter inTrainingLayout(Path file) {
    return new DataWriter(file, true);
  }

  /** Writes new rows of visible states or probabilities, in the data's own units. */
  public void writeSamples(Preprocessing preprocessing, int count, FloatRows rows) {
    Recipe recipe = preprocessing.recipe();
    IntFunction<double[]> decoded = decoded(recipe, rows);
    write(
        new Sheet(
            count,
            List.of(),
            List.of(),
            preprocessing.columnNames(),
            Optional.of(recipe),
            false,
            fresh(count, decoded)));
  }

  /**
   * Writes the input with its missing cells taken from these rows of visible units. Known cells are
   * copied from the file.
   */
  public void writeFilled(Data input, FloatRows rows) {
    Loaded loaded = input.loaded();
    IntFunction<double[]> decoded = decoded(loaded.recipe(), rows);
    write(
        new Sheet(
            input.rows(),
            input.loaded().ids(),
            input.loaded().labels(),
            input.columnNames(),
            Optional.of(loaded.recipe()),
            true,
            sink -> Filling.feed(loaded, decoded, sink)),
        trainingLayout ? Filling.unmodelled(loaded) : Map.of());
  }

  /** Writes new columns of floats, such as features, beside each input row's ids and labels. */
  public void writeFeatures(Data input, List<String> names, FloatRows rows) {
    float[] row = new float[names.size()];
    write(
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
                })));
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
    double[] row = new double[names.size()];
    write(
        new Sheet(
            count,
            texts.stream().map(column -> new Carried(column.name(), column.values())).toList(),
            List.of(),
            names,
            Optional.empty(),
            true,
            fresh(
                count,
                index -> {
                  rows.copyValues(index, row);
                  return row;
                })));
  }

  private static IntFunction<double[]> decoded(Recipe recipe, FloatRows rows) {

    float[] units = new float[recipe.units()];
    return row -> {
      rows.copyValues(row, units);
      return widened(recipe.decode(units));
    };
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

  private void write(Sheet sheet) {
    write(sheet, Map.of());
  }

  private void write(Sheet sheet, Map<Integer, List<String>> unmodelled) {
    AtomicFiles.write(
        file,
        plain -> {
          try (OutputStream out = gzip ? new GZIPOutputStream(plain) : plain) {
            switch (extension) {
              case "npy" -> NpyOutput.write(sheet, out);
              case "png" -> PngOutput.write(sheet, out);
              case "csv", "tsv", "txt" -> {
                if (trainingLayout && sheet.decoding().isPresent()) {
                  TextOutput.likeTraining(sheet, sheet.decoding().get(), unmodelled, out);
                } else {
                  TextOutput.table(sheet, extension.equals("csv") ? ',' : '\t', out);
                }
              }
              default -> TextOutput.fasta(sheet, out);
            }
          }
        });
  }
}
