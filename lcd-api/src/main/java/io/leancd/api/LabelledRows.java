package io.leancd.api;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Another data set's rows, each followed by the units of its class. */
final class LabelledRows implements DataSet {
  private final DataSet source;
  private final int[] labels;
  private final int classes;
  private final boolean binary;

  LabelledRows(DataSet source, int[] labels, int classes) {
    if (classes < 2 || source.classes() > 0) {
      throw new BadInputException("Rows take one target, which needs at least 2 classes.");
    }
    if (labels.length != source.rows()) {
      throw new BadInputException(
          "There are %d labels for %d rows; give one for each, with -1 if it is not known."
              .formatted(labels.length, source.rows()));
    }
    for (int row = 0; row < labels.length; row++) {
      if (labels[row] < -1 || labels[row] >= classes) {
        throw new BadInputException(
            "Row %d has label %d; give 0 to %d, or -1 if it is not known."
                .formatted(row + 1, labels[row], classes - 1));
      }
    }
    this.source = source;
    this.labels = labels;
    this.classes = classes;
    binary = source.isBinary() && Arrays.stream(labels).allMatch(label -> label >= 0);
  }

  @Override
  public int rows() {
    return labels.length;
  }

  @Override
  public int columns() {
    return source.columns() + classes;
  }

  @Override
  public boolean isBinary() {
    return binary;
  }

  @Override
  public void copyValues(int row, float[] into) {
    source.copyValues(row, into);
    Arrays.fill(into, source.columns(), columns(), labels[row] < 0 ? Float.NaN : 0);
    if (labels[row] >= 0) {
      into[source.columns() + labels[row]] = 1;
    }
  }

  @Override
  public void copyBits(int row, long[] into) {
    Arrays.fill(into, 0, Bits.words(columns()), 0);
    source.copyBits(row, into);
    Bits.set(into, source.columns() + labels[row]);
  }

  @Override
  public double weight(int row) {
    return source.weight(row);
  }

  @Override
  public List<Integer> categories() {
    return source.categories().isEmpty()
        ? List.of()
        : Stream.concat(source.categories().stream(), Stream.of(classes)).toList();
  }

  @Override
  public int classes() {
    return classes;
  }

  @Override
  public Map<String, String> metadata() {
    return source.metadata();
  }
}
