package io.leancd.cli.internal;

import io.leancd.datasets.DataSettings;
import java.util.List;

/** The flags that say which data to read. */
public final class DataFlags {
  public static final Flag DATA = new Flag("--data", "F", DataSettings.PATH);

  /** For what a file leaves open. */
  public static final List<Flag> READING =
      List.of(
          new Flag("--rows", "N", DataSettings.ROWS),
          new Flag("--variable", "NAME", DataSettings.VARIABLE),
          new Flag("--samples", "rows|columns", DataSettings.SAMPLES),
          new Flag("--format", "NAME", DataSettings.FORMAT),
          Flag.toggle("--header", DataSettings.HEADER),
          new Flag("--separator", "CHAR", DataSettings.SEPARATOR),
          new Flag("--decimal", "point|comma", DataSettings.DECIMAL),
          new Flag("--skip", "N", DataSettings.SKIP),
          new Flag("--encoding", "NAME", DataSettings.ENCODING),
          new Flag("--date-format", "PATTERN", DataSettings.DATE_FORMAT),
          new Flag("--width", "N", DataSettings.WIDTH),
          new Flag("--first-index", "0|1", DataSettings.FIRST_INDEX),
          new Flag("--columns", "LIST", DataSettings.COLUMNS),
          new Flag("--sites", "LIST", DataSettings.SITES),
          new Flag("--calls", "haplotypes|genotypes", DataSettings.CALLS),
          new Flag("--drop", "LIST", DataSettings.DROP),
          new Flag("--id", "LIST", DataSettings.ID),
          new Flag("--label", "LIST", DataSettings.LABEL),
          new Flag("--image", "HxW", DataSettings.IMAGE));

  /** For data that a model is to see. */
  public static final List<Flag> TRAINING =
      Flag.concat(
          List.of(DATA),
          READING,
          List.of(
              new Flag("--label-file", "F", DataSettings.LABEL_FILE),
              new Flag("--pixel-order", "rows|columns", DataSettings.PIXEL_ORDER),
              Flag.toggle("--shuffle", DataSettings.SHUFFLE),
              Flag.toggle("--distinct", DataSettings.DISTINCT),
              Flag.toggle("--scale", DataSettings.SCALE),
              new Flag("--scale-by", "all|column", DataSettings.SCALE_BY),
              new Flag("--range", "LOW,HIGH", DataSettings.RANGE),
              new Flag("--binarize", "threshold|sample", DataSettings.BINARIZE),
              Flag.toggle("--flip", DataSettings.FLIP),
              Flag.toggle("--standardize", DataSettings.STANDARDIZE),
              Flag.toggle("--preprocessed", DataSettings.PREPROCESSED)));

  /** For commands whose result is a mean over the rows. */
  public static final List<Flag> WEIGHING =
      List.of(
          new Flag("--weight-column", "COLUMN", DataSettings.WEIGHT_COLUMN),
          new Flag("--weight-file", "F", DataSettings.WEIGHT_FILE),
          new Flag("--weight-identity", "X", DataSettings.WEIGHT_IDENTITY));

  /** For training alone. */
  public static final List<Flag> FITTING =
      List.of(
          new Flag("--validation", "F", DataSettings.VALIDATION),
          new Flag("--validation-variable", "NAME", DataSettings.VALIDATION_VARIABLE),
          new Flag("--validation-fraction", "X", DataSettings.VALIDATION_FRACTION),
          new Flag("--validation-every", "N", DataSettings.VALIDATION_EVERY),
          new Flag("--validation-identity", "X", DataSettings.VALIDATION_IDENTITY),
          new Flag("--group", "COLUMN", DataSettings.GROUP),
          new Flag("--alphabet", "NAME", DataSettings.ALPHABET),
          new Flag("--target", "COLUMN", DataSettings.TARGET),
          new Flag("--categories", "LIST", DataSettings.CATEGORIES),
          new Flag("--numbers", "LIST", DataSettings.NUMBERS),
          new Flag("--dates", "LIST", DataSettings.DATES),
          new Flag("--bins", "N", DataSettings.BINS),
          new Flag("--pool", "N", DataSettings.POOL));

  private DataFlags() {}

  /** {@link #TRAINING} for a command whose rows are optional, with what they are for. */
  public static List<Flag> forRows(String purpose) {
    return Flag.concat(
        List.of(new Flag("--data", "F", DataSettings.PATH, purpose)),
        TRAINING.stream().filter(flag -> !flag.equals(DATA)).toList());
  }
}
