package io.leancd.datasets.internal.load;

import io.leancd.api.BadInputException;
import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.api.Monitor;
import io.leancd.api.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Finds the pairs of rows that match in a given share of their columns. */
final class Neighbours {
  /** Sees two rows, by the order in which they were added. */
  interface Pairs {
    void accept(int row, int earlier);
  }

  private final int sites;
  private final int planes;
  private final int mostDifferences;

  /** For every 64 sites of a row, one word for each bit of their states' numbers. */
  private final List<long[]> rows = new ArrayList<>();

  Neighbours(int sites, int states, double identity) {
    this.sites = sites;
    planes = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(1, states - 1));
    // The margin keeps 0.8 of 5 sites at 4, whichever way the product rounds.
    mostDifferences = sites - (int) Math.ceil(identity * sites - 1e-9);
  }

  /** For each row, those that match it, itself included. */
  static int[] count(DataSet data, double identity, Monitor monitor) {
    if (!data.isBinary()) {
      throw new BadInputException(
          "`data.weight-identity` compares categories or 0/1 cells; add `visible=categorical` or"
              + " `data.binarize=threshold`.");
    }
    List<Integer> categories = data.categories();
    Units layout =
        categories.isEmpty() ? Units.binary(data.columns()) : Units.categorical(categories);
    Neighbours neighbours =
        new Neighbours(
            layout.columns(), categories.isEmpty() ? 2 : Collections.max(categories), identity);
    for (int row = 0; row < data.rows(); row++) {
      long[] units = new long[Bits.words(data.columns())];
      data.copyBits(row, units);
      if (categories.isEmpty()) {
        neighbours.rows.add(units);
      } else {
        BitSet ones = BitSet.valueOf(units);
        neighbours.add(site -> ones.nextSetBit(layout.firstUnit(site)) - layout.firstUnit(site));
      }
    }
    int[] counts = new int[data.rows()];
    Arrays.fill(counts, 1);
    neighbours.forEach(
        "Weighting by identity",
        monitor,
        (row, earlier) -> {
          counts[row]++;
          counts[earlier]++;
        });
    return counts;
  }

  /**
   * The pairs among some rows of a table, by their places in it. A missing cell matches only
   * another.
   */
  static void amongRows(Table table, int[] rows, double identity, Monitor monitor, Pairs pairs) {
    int[][] states = states(table, rows);
    int missing = Arrays.stream(states).flatMapToInt(Arrays::stream).max().orElse(0) + 1;
    Neighbours neighbours = new Neighbours(table.width(), missing + 1, identity);
    table.forEach(
        rows,
        (row, cells) ->
            neighbours.add(
                site -> {
                  float cell = cells[site];
                  if (!Float.isNaN(cell)
                      && (cell != (int) cell || cell < 0 || cell >= states[site].length)) {
                    throw table.badCell(
                        row,
                        site,
                        "is neither 0 nor 1, and `data.validation-identity` compares categories or"
                            + " such cells; add `visible=categorical`, or leave it out");
                  }
                  return Float.isNaN(cell) ? missing : states[site][(int) cell];
                }));
    int[] sorted = Arrays.stream(rows).sorted().toArray();
    neighbours.forEach(
        "Splitting by identity",
        monitor,
        (row, earlier) -> pairs.accept(sorted[row], sorted[earlier]));
  }

  /**
   * The state of each of a column's codes. Letters that the model will take as one are one here.
   */
  private static int[][] states(Table table, int[] rows) {
    int[][] states = new int[table.width()][];
    if (Table.hasSequences(table.layout())) {
      CategoricalCoding coding = CategoricalFit.fit(table, rows);
      Arrays.setAll(
          states,
          site ->
              table.spellings(site).stream()
                  .mapToInt(letter -> Math.max(0, coding.stateOf(site, letter, letter, false)))
                  .toArray());
    } else {
      Arrays.setAll(
          states,
          site ->
              IntStream.range(0, table.isCategorical() ? table.spellings(site).size() : 2)
                  .toArray());
    }
    return states;
  }

  private void add(IntUnaryOperator states) {
    long[] words = new long[Bits.words(sites) * planes];
    for (int site = 0; site < sites; site++) {
      int state = states.applyAsInt(site);
      for (int plane = 0; plane < planes; plane++) {
        words[site / Long.SIZE * planes + plane] |= (long) (state >> plane & 1) << site;
      }
    }
    rows.add(words);
  }

  private void forEach(String task, Monitor monitor, Pairs pairs) {
    long[][] all = rows.toArray(long[][]::new);
    for (int row = 0; row < all.length; row++) {
      if (monitor.shouldStop()) {
        throw new CancellationException();
      }
      for (int earlier = 0; earlier < row; earlier++) {
        if (areNear(all[row], all[earlier])) {
          pairs.accept(row, earlier);
        }
      }
      monitor.progress(task, (row + 1L) * (row + 2) / 2, (long) all.length * (all.length + 1) / 2);
    }
  }

  private boolean areNear(long[] one, long[] other) {
    int differences = 0;
    for (int block = 0; block < one.length && differences <= mostDifferences; block += planes) {
      long differ = 0;
      for (int word = block; word < block + planes; word++) {
        differ |= one[word] ^ other[word];
      }
      differences += Long.bitCount(differ);
    }
    return differences <= mostDifferences;
  }
}
