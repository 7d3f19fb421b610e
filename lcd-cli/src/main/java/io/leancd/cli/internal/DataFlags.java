package io.leancd.cli.internal;

import io.leancd.datasets.DataSettings;
import java.util.List;

/** The flags that say which data to read. */
final class DataFlags {
  static final Flag DATA = new Flag("--data", "F", DataSettings.PATH);

  /** For data whose preprocessing is fitted here. */
  static final List<Flag> TRAINING =
      List.of(
          DATA,
          new Flag("--rows", "N", DataSettings.ROWS),
          new Flag("--variable", "NAME", DataSettings.VARIABLE),
          Flag.toggle("--scale", DataSettings.SCALE),
          new Flag("--binarize", "threshold|sample", DataSettings.BINARIZE),
          Flag.toggle("--flip", DataSettings.FLIP));

  private DataFlags() {}
}
