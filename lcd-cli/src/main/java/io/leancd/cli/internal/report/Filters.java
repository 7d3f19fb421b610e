package io.leancd.cli.internal.report;

import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.cli.internal.page.Page;
import io.leancd.cli.internal.page.Picture;
import io.leancd.datasets.ImageShape;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Hidden units' weights as pictures, where the data are images. */
final class Filters {
  private static final int MOST_FILTERS = 100;

  private Filters() {}

  /** A higher layer's unit is shown through the product of the weights below it. */
  static void addTo(Page page, Model model, ImageShape shape) {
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
          strongest(rbm, Picks.fitting(MOST_FILTERS, shape.cells()))
              .mapToObj(unit -> normalised(weights(path, unit)))
              .toArray(float[][]::new);
      page.picture(
          "%s of %s %s"
              .formatted(
                  filters.length,
                  rbm.hiddenSize(),
                  model.layers().size() == 1 ? "hidden units" : "hidden units of layer " + layer),
          shape.channels() == 1
              ? Picture.sheet(
                  filters.length,
                  shape.height(),
                  shape.width(),
                  (tile, row, column) ->
                      Picture.signed(filters[tile][row * shape.width() + column]))
              : Picture.ofRows(filters, shape, -1, 1));
    }
  }

  /** Hidden units, by their sums of squared weights. */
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

  /** The weights from the bottom layer's visible units to one unit of the top layer. */
  private static float[] weights(List<Rbm> layers, int unit) {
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
    return filter;
  }

  private static float[] normalised(float[] values) {
    float largest = largest(values);
    for (int at = 0; at < values.length; at++) {
      values[at] /= largest;
    }
    return values;
  }

  /** The largest size among some weights, which is never zero. */
  private static float largest(float[] values) {
    float largest = Float.MIN_NORMAL;
    for (float value : values) {
      largest = Math.max(largest, Math.abs(value));
    }
    return largest;
  }
}
