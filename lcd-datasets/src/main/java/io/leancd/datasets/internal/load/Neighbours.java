package io.leancd.datasets.internal.load;

import io.leancd.api.BadInputException;
import io.leancd.api.Bits;
import io.leancd.api.DataSet;
import io.leancd.api.Monitor;
import io.leancd.api.Units;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;

/**
 * Counts, for each row, the rows that match it in a given share of their columns, itself included.
 */
final class Neighbours {
  private static final String TASK = "Weighting by identity";

  private Neighbours() {}

  static int[] count(DataSet data, double identity, Monitor monitor) {
    if (!data.isBinary()) {
      throw new BadInputException(
          "`data.weight-identity` compares categories or 0/1 cells; add `visible=categorical` or"
              + " `data.binarize=threshold`.");
    }
    List<Integer> categories = data.categories();
    Units layout =
        categories.isEmpty() ? Units.binary(data.columns()) : Units.categorical(categories);
    int sites = layout.columns();
    int planes =
        categories.isEmpty()
            ? 1
            : Integer.SIZE - Integer.numberOfLeadingZeros(Collections.max(categories));
    // The margin keeps 0.8 of 5 sites at 4, whichever way the product rounds.
    int mostDifferences = sites - (int) Math.ceil(identity * sites - 1e-9);
    long[][] rows =
        IntStream.range(0, data.rows())
            .mapToObj(row -> planes(data, row, layout, planes))
            .toArray(long[][]::new);
    int[] counts = new int[rows.length];
    long pairs = (long) rows.length * (rows.length + 1) / 2;
    for (int row = 0; row < rows.length; row++) {
      if (monitor.shouldStop()) {
        throw new CancellationException();
      }
      counts[row]++;
      for (int other = 0; other < row; other++) {
        if (areNear(rows[row], rows[other], planes, mostDifferences)) {
          counts[row]++;
          counts[other]++;
        }
      }
      monitor.progress(TASK, (row + 1L) * (row + 2) / 2, pairs);
    }
    return counts;
  }

  /** For every 64 sites, one word for each bit of their states' numbers. */
  private static long[] planes(DataSet data, int row, Units layout, int planes) {
    long[] units = new long[Bits.words(data.columns())];
    data.copyBits(row, units);
    if (data.categories().isEmpty()) {
      return units;
    }
    long[] words = new long[Bits.words(layout.columns()) * planes];
    BitSet ones = BitSet.valueOf(units);
    for (int site = 0; site < layout.columns(); site++) {
      int start = layout.firstUnit(site);
      int state = ones.nextSetBit(start) - start;
      for (int plane = 0; plane < planes; plane++) {
        words[site / Long.SIZE * planes + plane] |= (long) (state >> plane & 1) << site;
      }
    }
    return words;
  }

  private static boolean areNear(long[] one, long[] other, int planes, int mostDifferences) {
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
