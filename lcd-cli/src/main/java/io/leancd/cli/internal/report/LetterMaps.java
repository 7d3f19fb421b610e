package io.leancd.cli.internal.report;

import io.leancd.api.Rbm;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.page.Page;
import io.leancd.cli.internal.page.Picture;
import java.util.List;
import java.util.stream.IntStream;

/** Hidden units' weights by site and letter, where the data are categories. */
final class LetterMaps {
  private static final int MOST_MAPS = 48;
  private static final int MOST_LETTERS = 64;

  private LetterMaps() {}

  /** Takes the names of each column's states. */
  static void addTo(Page page, Rbm rbm, List<List<String>> alphabets) {
    boolean shared = alphabets.stream().distinct().count() == 1;
    int height =
        Math.min(MOST_LETTERS, alphabets.stream().mapToInt(List::size).max().orElseThrow());
    List<String> labels =
        IntStream.range(0, height)
            .mapToObj(state -> shared ? alphabets.get(0).get(state) : "state " + (state + 1))
            .toList();
    int[] firstUnit = new int[alphabets.size()];
    for (int site = 1; site < firstUnit.length; site++) {
      firstUnit[site] = firstUnit[site - 1] + alphabets.get(site - 1).size();
    }
    int[] units =
        Filters.strongest(rbm, Picks.fitting(MOST_MAPS, height * firstUnit.length)).toArray();
    page.heading("Weights by site and letter")
        .paragraph(
            "The strongest %s of %s hidden units, each on its own scale, with sites 1 to %s from left to right. A red letter turns the unit on more than the site's average letter does, a blue one less."
                .formatted(units.length, rbm.hiddenSize(), firstUnit.length));
    for (int unit : units) {
      float[] weights = Filters.weights(List.of(rbm), unit);
      // Adding one number to all of a site's weights only shifts the unit's bias.
      for (int site = 0; site < firstUnit.length; site++) {
        centre(weights, firstUnit[site], firstUnit[site] + alphabets.get(site).size());
      }
      float largest = Filters.largest(weights);
      page.labelledPicture(
          "Hidden unit %s (up to ±%s)".formatted(unit + 1, Text.rounded(largest, 2)),
          labels,
          Picture.sheet(
              1,
              height,
              firstUnit.length,
              (tile, state, site) ->
                  state < alphabets.get(site).size()
                      ? Picture.signed(weights[firstUnit[site] + state] / largest)
                      : Picture.grey(0.85)));
    }
  }

  private static void centre(float[] values, int from, int to) {
    float mean =
        (float) IntStream.range(from, to).mapToDouble(at -> values[at]).average().orElse(0);
    for (int at = from; at < to; at++) {
      values[at] -= mean;
    }
  }
}
