package io.leancd.datasets;

import io.leancd.api.DataSet;
import io.leancd.datasets.internal.Carried;
import io.leancd.datasets.internal.load.Loaded;
import io.leancd.datasets.internal.write.Filling;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A file's rows as a model sees them, with the names, ids and labels that go along with them.
 * Immutable.
 */
public final class Data implements DataSet {
  private final Loaded loaded;
  private final DataSet rows;

  Data(Loaded loaded) {
    this.loaded = loaded;
    rows = loaded.rows();
  }

  /** The steps that gave these rows. */
  public Preprocessing preprocessing() {
    return new Preprocessing(loaded.recipe());
  }

  /** The file that was read, or the name of a table in memory. */
  public Path file() {
    return loaded.input().file();
  }

  /** The modelled columns' names, in the model's order: the file's, or else the model's. */
  public List<String> columnNames() {
    return loaded.modelledNames();
  }

  /** The same columns' positions in the file, from 1. */
  public List<Integer> columnPositions() {
    return Arrays.stream(loaded.columns().modelled()).mapToObj(column -> column + 1).toList();
  }

  /** The columns that name the rows, such as the names of sequences. */
  public List<TextColumn> ids() {
    return published(loaded.ids());
  }

  public List<TextColumn> labels() {
    return published(loaded.labels());
  }

  static List<TextColumn> published(List<Carried> columns) {
    return columns.stream().map(column -> new TextColumn(column.name(), column.values())).toList();
  }

  /**
   * Reads the file again for some modelled columns' cells as they are spelled there, counted from
   * 0.
   */
  public Map<Integer, List<String>> spelled(Set<Integer> columns) {
    return Filling.spelled(loaded, columns);
  }

  public Optional<ImageShape> imageShape() {
    return preprocessing().imageShape();
  }

  Loaded loaded() {
    return loaded;
  }

  @Override
  public int rows() {
    return rows.rows();
  }

  @Override
  public int columns() {
    return rows.columns();
  }

  @Override
  public boolean isBinary() {
    return rows.isBinary();
  }

  @Override
  public void copyValues(int row, float[] into) {
    rows.copyValues(row, into);
  }

  @Override
  public void copyBits(int row, long[] into) {
    rows.copyBits(row, into);
  }

  @Override
  public double weight(int row) {
    return rows.weight(row);
  }

  @Override
  public List<Integer> categories() {
    return rows.categories();
  }

  @Override
  public int classes() {
    return rows.classes();
  }

  @Override
  public Map<String, String> metadata() {
    return preprocessing().toMetadata();
  }
}
