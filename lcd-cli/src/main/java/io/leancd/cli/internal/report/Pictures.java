package io.leancd.cli.internal.report;

import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.cli.internal.page.Page;
import io.leancd.cli.internal.page.Picture;
import io.leancd.datasets.ImageShape;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** Weights and samples as pictures, where the data are images or categories. */
final class Pictures {
  private static final int MOST_FILTERS = 100;
  private static final int MOST_SAMPLES = 64;
  private static final int MOST_PIXELS = 1 << 20;
  private static final int MOST_LETTER_MAPS = 48;
  private static final int MOST_LETTERS = 64;

  private Pictures() {}

  /** A higher layer's unit is shown through the product of the weights below it. */
  static void addFilters(Page page, Model model, ImageShape shape) {
    page.heading("Filters")
        .paragraph(
            "Each hidden unit's weights as a picture, strongest first, each on its own scale: red"
                + " pixels turn the unit on, blue ones off."
                + (shape.channels() > 1 ? " For colour images, grey is zero instead." : "")
                + (model.layers().size() > 1
                    ? " A higher layer's unit is shown through the weights below it."
                    : ""));
    for (int layer = 0; layer < model.layers().size(); layer++) {
      Rbm rbm = model.layers().get(layer);
      List<Rbm> path = model.layers().subList(0, layer + 1);
      float[][] filters =
          strongest(rbm, fitting(MOST_FILTERS, shape.cells()))
              .mapToObj(unit -> filter(path, unit))
              .toArray(float[][]::new);
      page.picture(
          "%s of %s %s".formatted(filters.length, rbm.hiddenSize(), Activity.unitsOf(model, layer)),
          shape.channels() == 1
              ? Picture.sheet(
                  filters.length,
                  shape.height(),
                  shape.width(),
                  (tile, row, column) ->
                      Picture.signed(filters[tile][row * shape.width() + column]))
              : sheet(filters, shape, -1, 1));
    }
  }

  /** Takes rows in the data's own units. The real ones set the range of both sheets. */
  static void addSamples(Page page, float[][] samples, float[][] real, ImageShape shape) {
    DoubleSummaryStatistics range =
        Arrays.stream(real)
            .flatMapToDouble(row -> IntStream.range(0, row.length).mapToDouble(cell -> row[cell]))
            .summaryStatistics();
    page.picture("Samples", sheet(samples, shape, range.getMin(), range.getMax()))
        .picture(
            "Training rows, as the model saw them",
            sheet(real, shape, range.getMin(), range.getMax()));
  }

  /** How many rows one sheet of samples shows. */
  static int samplesShown(ImageShape shape) {
    return fitting(MOST_SAMPLES, shape.cells());
  }

  /** Takes the names of each column's states. */
  static void addLetterMaps(Page page, Rbm rbm, List<List<String>> alphabets) {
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
    int[] units = strongest(rbm, fitting(MOST_LETTER_MAPS, height * firstUnit.length)).toArray();
    page.heading("Weights by site and letter")
        .paragraph(
            "The strongest %s of %s hidden units, each on its own scale, with sites 1 to %s from left to right. A red letter turns the unit on more than the site's average letter does, a blue one less."
                .formatted(units.length, rbm.hiddenSize(), firstUnit.length));
    for (int unit : units) {
      float[] weights = filter(List.of(rbm), unit);
      // Adding one number to all of a site's weights only shifts the unit's bias.
      for (int site = 0; site < firstUnit.length; site++) {
        centre(weights, firstUnit[site], firstUnit[site] + alphabets.get(site).size());
      }
      normalise(weights);
      page.labelledPicture(
          "Hidden unit " + (unit + 1),
          labels,
          Picture.sheet(
              1,
              height,
              firstUnit.length,
              (tile, state, site) ->
                  state < alphabets.get(site).size()
                      ? Picture.signed(weights[firstUnit[site] + state])
                      : Picture.grey(0.85)));
    }
  }

  private static Picture sheet(float[][] rows, ImageShape shape, double black, double white) {
    return Picture.sheet(
        rows.length,
        shape.height(),
        shape.width(),
        (tile, row, column) -> {
          int first = (row * shape.width() + column) * shape.channels();
          int colour = 0;
          for (int channel = 0; channel < 3; channel++) {
            double value = rows[tile][first + channel % shape.channels()];
            colour = colour << 8 | (Picture.grey((value - black) / (white - black)) & 0xFF);
          }
          return colour;
        });
  }

  private static int fitting(int most, int pixelsEach) {
    return Math.max(1, Math.min(most, MOST_PIXELS / pixelsEach));
  }

  private static IntStream strongest(Rbm rbm, int most) {
    double[] strength = new double[rbm.hiddenSize()];
    for (int visible = 0; visible < rbm.visible().size(); visible++) {
      for (int unit = 0; unit < strength.length; unit++) {
        strength[unit] += rbm.weight(visible, unit) * rbm.weight(visible, unit);
      }
    }
    return IntStream.range(0, strength.length)
        .boxed()
        .sorted(Comparator.comparingDouble(unit -> -strength[unit]))
        .limit(most)
        .mapToInt(Integer::intValue);
  }

  /** The weights from the bottom layer's visible units to one unit of the top layer, within ±1. */
  private static float[] filter(List<Rbm> layers, int unit) {
    Rbm top = layers.get(layers.size() - 1);
    float[] filter = new float[top.visible().size()];
    for (int visible = 0; visible < filter.length; visible++) {
      filter[visible] = top.weight(visible, unit);
    }
    for (int layer = layers.size() - 2; layer >= 0; layer--) {
      Rbm rbm = layers.get(layer);
      float[] below = new float[rbm.visible().size()];
      for (int visible = 0; visible < below.length; visible++) {
        for (int hidden = 0; hidden < filter.length; hidden++) {
          below[visible] += rbm.weight(visible, hidden) * filter[hidden];
        }
      }
      filter = below;
    }
    normalise(filter);
    return filter;
  }

  private static void centre(float[] values, int from, int to) {
    float mean =
        (float) IntStream.range(from, to).mapToDouble(at -> values[at]).average().orElse(0);
    for (int at = from; at < to; at++) {
      values[at] -= mean;
    }
  }

  private static void normalise(float[] values) {
    float largest = Float.MIN_NORMAL;
    for (float value : values) {
      largest = Math.max(largest, Math.abs(value));
    }
    for (int at = 0; at < values.length; at++) {
      values[at] /= largest;
    }
  }
}
