package io.leancd.python.internal;

import io.leancd.api.DataSet;
import io.leancd.api.Monitor;
import io.leancd.api.Units;
import io.leancd.core.Contacts;
import io.leancd.core.Inference;
import io.leancd.core.Predictions;
import io.leancd.datasets.DataWriter;
import io.leancd.datasets.Mutations;
import io.leancd.datasets.Reference;
import io.leancd.datasets.spi.RowSink;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes rows in the data's own units into NumPy's arrays, with each text numbered. */
public final class Results implements RowSink {
  private final Flat numbers;
  private final Flat codes;
  private final boolean labelled;
  private final List<Map<String, Integer>> words = new ArrayList<>();

  /** {@code codes} has a column for each text, and then one for the first label if it is wanted. */
  public Results(Flat numbers, Flat codes, boolean labelled) {
    this.numbers = numbers;
    this.codes = codes;
    this.labelled = labelled;
  }

  /** Takes numbered rows into an array, from any threads. */
  public static ObjIntConsumer<float[]> into(Flat array) {
    return (cells, row) -> array.put(row, cells);
  }

  /** Fills an array with rows as they are. */
  public static void fill(Flat array, Stream<float[]> rows) {
    long[] row = {0};
    rows.forEachOrdered(cells -> array.put(row[0]++, cells));
  }

  /** Fills an array with each row's class probabilities. */
  public static void fill(Flat array, Predictions predictions) {
    for (int row = 0; row < predictions.rows(); row++) {
      array.put(row, predictions.probabilities(row));
    }
  }

  public static double[] sigmas(Units units) {
    return IntStream.range(0, units.size()).mapToDouble(units::sigma).toArray();
  }

  /** Rows for a writer, which are worked out as it asks for them. */
  public static DataWriter.FloatRows inOrder(Stream<float[]> rows) {
    Iterator<float[]> rest = rows.iterator();
    return (row, into) -> System.arraycopy(rest.next(), 0, into, 0, into.length);
  }

  public static DataWriter.FloatRows asTheyAre(DataSet rows) {
    return rows::copyValues;
  }

  /** Both sites and the score of each pair, in one list. */
  public static double[] pairs(List<Contacts.Pair> pairs, List<Integer> sites) {
    return pairs.stream()
        .flatMapToDouble(
            pair ->
                DoubleStream.of(sites.get(pair.first()), sites.get(pair.second()), pair.score()))
        .toArray();
  }

  public static double[] logOdds(
      Mutations mutations, Reference reference, Inference inference, Monitor monitor) {
    return mutations.logOdds(reference, inference::freeEnergy, monitor);
  }

  /** The cells that every sample keeps, by column; an empty one is drawn. */
  public static DataWriter.HeldCells held(List<String> cells) {
    return (row, column) -> Optional.of(cells.get(column)).filter(cell -> !cell.isEmpty());
  }

  @Override
  public void accept(int row, double[] cells, List<String> texts, List<String> labels) {
    numbers.put(row, cells);
    double[] own = new double[texts.size() + (labelled ? 1 : 0)];
    for (int column = 0; column < own.length; column++) {
      if (column == words.size()) {
        words.add(new LinkedHashMap<>());
      }
      Map<String, Integer> known = words.get(column);
      String text = column < texts.size() ? texts.get(column) : labels.get(0);
      own[column] = known.computeIfAbsent(text, unused -> known.size());
    }
    if (own.length > 0) {
      codes.put(row, own);
    }
  }

  /** For each column of the codes, the texts that they number. */
  public List<List<String>> words() {
    return words.stream().map(known -> List.copyOf(known.keySet())).toList();
  }
}
