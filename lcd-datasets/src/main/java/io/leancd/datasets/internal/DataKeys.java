package io.leancd.datasets.internal;

import io.leancd.api.Setting;
import io.leancd.api.Units;
import java.util.List;

/**
 * The settings of lcd-datasets. They are declared below all that reads them, and published as
 * DataSettings.
 */
public final class DataKeys {
  private static final int MOST = Integer.MAX_VALUE;

  public static final Setting<String> PATH =
      Setting.text("data.path", "A data file, or a named set such as mnist or mnist:test");
  public static final Setting<String> FORMAT =
      Setting.text("data.format", "The file's format; found from its content unless set");
  public static final Setting<String> VARIABLE =
      Setting.text("data.variable", "The array to read from a .mat, .npz or HDF5 file");
  public static final Setting<String> SAMPLES =
      Setting.choice(
          "data.samples",
          "Whether a sample is a row (the first axis) or a column (the last)",
          "rows",
          "columns");
  public static final Setting<Boolean> HEADER =
      Setting.flag("data.header", "Whether a text table begins with its columns' names");
  public static final Setting<String> SEPARATOR =
      Setting.text("data.separator", "What separates cells: one character, tab or space");
  public static final Setting<String> DECIMAL =
      Setting.choice("data.decimal", "The decimal mark of a text table", "point", "comma");
  public static final Setting<Integer> SKIP =
      Setting.integer("data.skip", "Lines to skip above a text table", 0, MOST);
  public static final Setting<String> ENCODING =
      Setting.text("data.encoding", "Encoding of text without a byte-order mark; UTF-8 unless set");
  public static final Setting<Integer> WIDTH =
      Setting.integer(
          "data.width",
          "Columns to expect where a file leaves that open, as LIBSVM does",
          1,
          Units.MOST);
  public static final Setting<Integer> FIRST_INDEX =
      Setting.integer(
          "data.first-index",
          "A LIBSVM file's first index; unless set, as its comment says, or 1 unless a 0 occurs",
          0,
          1);

  public static final Setting<List<String>> COLUMNS =
      Setting.text(
              "data.columns",
              "The only columns to model: names, positions from 1, ranges such as 3-9, or last")
          .list();
  public static final Setting<List<String>> SITES =
      Setting.text(
              "data.sites",
              "The only sites of an alignment, or variants, to model: numbers from 1, or ranges")
          .list();
  public static final Setting<String> CALLS =
      Setting.choice(
          "data.calls",
          "Whether a VCF gives a row for each haplotype or each sample; haplotypes if it is phased,"
              + " unless set",
          "haplotypes",
          "genotypes");
  public static final Setting<List<String>> DROP =
      Setting.text("data.drop", "Columns to leave out").list();
  public static final Setting<List<String>> ID =
      Setting.text("data.id", "Columns that name the rows; copied to outputs, not modelled").list();
  public static final Setting<List<String>> LABEL =
      Setting.text("data.label", "Columns of labels; copied to outputs, not modelled").list();
  public static final Setting<String> LABEL_FILE =
      Setting.text(
          "data.label-file", "A file, or another variable of the data file, with each row's label");
  public static final Setting<String> IMAGE =
      Setting.text("data.image", "A row's shape as a picture, such as 28x28 or 32x32x3, or none");
  public static final Setting<String> PIXEL_ORDER =
      Setting.choice(
          "data.pixel-order",
          "Whether the file lists a picture row by row or column by column",
          "rows",
          "columns");

  public static final Setting<Integer> ROWS =
      Setting.integer("data.rows", "Use only the first rows, after any shuffle", 1, MOST);
  public static final Setting<Boolean> SHUFFLE =
      Setting.flag("data.shuffle", "Shuffle the rows once, before any are taken").orElse(false);
  public static final Setting<Long> SEED =
      Setting.seed("data.seed", "Decides the shuffle, the validation split and sampled binarising")
          .orElse(1L);
  public static final Setting<Boolean> DISTINCT =
      Setting.flag("data.distinct", "Keep only the first of equal rows").orElse(false);
  public static final Setting<String> VALIDATION =
      Setting.text("data.validation", "A second file or named set to validate on");
  public static final Setting<String> VALIDATION_VARIABLE =
      Setting.text(
          "data.validation-variable",
          "The array to validate on, in the validation file or else the data file");
  public static final Setting<Double> VALIDATION_FRACTION =
      Setting.real(
          "data.validation-fraction",
          "Hold out this share of the rows, at random",
          "between 0 and 1",
          x -> x > 0 && x < 1);
  public static final Setting<Integer> VALIDATION_EVERY =
      Setting.integer("data.validation-every", "Hold out every Nth distinct row or group", 2, MOST);
  public static final Setting<String> VALIDATION_COPIES =
      Setting.choice(
          "data.validation-copies",
          "Whether copies of a row stay on one side of the split; they do unless set, and under"
              + " auto unless some row has ten",
          "together",
          "apart",
          "auto");
  public static final Setting<Double> VALIDATION_IDENTITY =
      Setting.real(
          "data.validation-identity",
          "Keep rows that match in this share of columns on one side of the split",
          "above 0 and at most 1, such as 0.8",
          x -> x > 0 && x <= 1);
  public static final Setting<String> GROUP =
      Setting.text("data.group", "A column whose equal cells keep rows on one side of the split");

  public static final Setting<String> WEIGHT_COLUMN =
      Setting.text(
          "data.weight-column",
          "The column with each row's weight: the number of copies that it counts as");
  public static final Setting<String> WEIGHT_FILE =
      Setting.text(
          "data.weight-file",
          "A file, or another variable of the data file, with each row's weight");
  public static final Setting<Double> WEIGHT_IDENTITY =
      Setting.real(
          "data.weight-identity",
          "Divide a row's weight by the number of rows that match it in this share of columns",
          "above 0 and at most 1, such as 0.8",
          x -> x > 0 && x <= 1);

  public static final Setting<Boolean> SCALE =
      Setting.flag("data.scale", "Map the cells to 0..1").orElse(false);
  public static final Setting<String> SCALE_BY =
      Setting.choice(
          "data.scale-by",
          "Scale by one range for all cells (as for images) or by each column's (as for tables)",
          "all",
          "column");
  public static final Setting<List<Double>> RANGE =
      Setting.real(
              "data.range",
              "The two values that scaling maps to 0 and 1, such as 0,255",
              "of any size",
              x -> true)
          .list();
  public static final Setting<String> BINARIZE =
      Setting.choice(
              "data.binarize",
              "Scale, then cut above 0.5 or draw each cell once",
              "none",
              "threshold",
              "sample")
          .orElse("none");
  public static final Setting<Boolean> FLIP =
      Setting.flag("data.flip", "Swap 0 and 1, after scaling and binarising").orElse(false);
  public static final Setting<Boolean> STANDARDIZE =
      Setting.flag(
          "data.standardize",
          "Give each column mean 0 and deviation 1; on for Gaussian units unless set");
  public static final Setting<String> ALPHABET =
      Setting.text(
          "data.alphabet",
          "States of every categorical column: protein, rna, dna, letters such as ACGT-, or words"
              + " with commas between");
  public static final Setting<String> TARGET =
      Setting.text(
          "data.target",
          "The column of classes to learn to predict; label for those of a label file or a named"
              + " set");
  public static final Setting<List<String>> CATEGORIES =
      Setting.text(
              "data.categories", "A table's columns that hold categories, whatever they look like")
          .list();
  public static final Setting<List<String>> NUMBERS =
      Setting.text("data.numbers", "A table's columns that hold numbers, whatever they look like")
          .list();
  public static final Setting<List<String>> DATES =
      Setting.text("data.dates", "A table's columns that hold dates, whatever they look like")
          .list();
  public static final Setting<String> DATE_FORMAT =
      Setting.text(
          "data.date-format", "How a table writes its dates, such as d/M/yyyy; found unless set");
  public static final Setting<Integer> BINS =
      Setting.integer(
          "data.bins",
          "Bins for each of a table's numbers and dates; 16 unless set, or fewer under 1,000 rows",
          1,
          256);
  public static final Setting<Integer> POOL =
      Setting.integer(
          "data.pool",
          "Pool a table's categories that have fewer rows than this, as (other)",
          1,
          MOST);
  public static final Setting<Boolean> PREPROCESSED =
      Setting.flag(
          "data.preprocessed",
          "Whether data for a trained model are already as its units see them");

  public static final Setting<String> RULES =
      Setting.choice(
              "data.rules",
              "The release by whose rules training data are read; a resumed run keeps its own",
              "0.1",
              "0.2")
          .orElse("0.2");

  private DataKeys() {}

  /** Every setting of this class. */
  public static List<Setting<?>> all() {
    return List.of(
        PATH,
        FORMAT,
        VARIABLE,
        SAMPLES,
        HEADER,
        SEPARATOR,
        DECIMAL,
        SKIP,
        ENCODING,
        WIDTH,
        FIRST_INDEX,
        COLUMNS,
        SITES,
        CALLS,
        DROP,
        ID,
        LABEL,
        LABEL_FILE,
        IMAGE,
        PIXEL_ORDER,
        ROWS,
        SHUFFLE,
        SEED,
        DISTINCT,
        VALIDATION,
        VALIDATION_VARIABLE,
        VALIDATION_FRACTION,
        VALIDATION_EVERY,
        VALIDATION_COPIES,
        VALIDATION_IDENTITY,
        GROUP,
        WEIGHT_COLUMN,
        WEIGHT_FILE,
        WEIGHT_IDENTITY,
        SCALE,
        SCALE_BY,
        RANGE,
        BINARIZE,
        FLIP,
        STANDARDIZE,
        ALPHABET,
        TARGET,
        CATEGORIES,
        NUMBERS,
        DATES,
        DATE_FORMAT,
        BINS,
        POOL,
        PREPROCESSED,
        RULES);
  }
}
