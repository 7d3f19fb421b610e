package io.leancd.cli.internal.report;

import com.google.common.primitives.Doubles;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.page.Drawing;
import io.leancd.cli.internal.page.Page;
import io.leancd.core.HiddenUnits;
import io.leancd.datasets.Preprocessing;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Hidden units' weights as sequence logos. */
final class Logos {
  private static final int MOST_LOGOS = 24;
  private static final int MOST_SITES = 64;
  private static final int SITE_WIDTH = 16;
  private static final int HEIGHT = 150;
  private static final int LEFT = 36;
  private static final int TOP = 6;
  private static final int FOOT = 30;

  /** A lower letter only takes its room. */
  private static final double LEAST_HEIGHT = 0.8;

  private static final int GREY = 0x8c959f;

  /**
   * Amino acids by their chemistry: basic, acidic, polar, amide, aromatic, cysteine, and other
   * hydrophobic ones.
   */
  private static final Map<String, Integer> AMINO_ACIDS =
      Map.of(
          "KRH", 0x0072b2, "DE", 0xd55e00, "GST", 0x009e73, "NQ", 0xcc79a7, "FWY", 0xe69f00, "C",
          0x56b4e9, "AVLIMP", 0x1c2128);

  private static final Map<String, Integer> BASES =
      Map.of("A", 0x009e73, "C", 0x0072b2, "G", 0xe69f00, "TU", 0xd55e00);

  private final List<String> alphabet;
  private final List<Integer> sites;

  private Logos(Preprocessing columns) {
    alphabet = columns.alphabets().get(0);
    sites = columns.sites();
  }

  static void addTo(Page page, HiddenUnits units, Preprocessing columns) {
    Logos logos = new Logos(columns);
    List<Integer> shown = units.byImportance().stream().limit(MOST_LOGOS).toList();
    double[] importance = units.importance();
    double[] activity = units.activity();
    page.heading("Sequence logos")
        .paragraph(
            "The %s most important of %s hidden units%s. A letter's height is its weight in the zero-sum gauge: above the line it turns the unit on, and below it off. A grey bar is the gap. Importance is what the unit's state tells of a sequence, in bits."
                .formatted(
                    shown.size(),
                    importance.length,
                    logos.sites.size() > MOST_SITES
                        ? ", each at its " + MOST_SITES + " strongest sites"
                        : ""));
    for (int unit : shown) {
      page.drawing(
          "h%s: importance %s, %s"
              .formatted(
                  unit + 1,
                  Text.rounded(importance[unit], 2),
                  units.type().isContinuous()
                      ? "mean " + Text.rounded(activity[unit], 2)
                      : "on in %s%% of the sequences".formatted(Math.round(100 * activity[unit]))),
          logos.draw(units.weights(unit)));
    }
  }

  private Drawing draw(double[] weights) {
    // A site's weights sum to zero, so its stacks above and below the line are equally tall.
    double[] heights =
        IntStream.range(0, sites.size())
            .mapToDouble(
                column ->
                    Arrays.stream(ofColumn(weights, column)).filter(weight -> weight > 0).sum())
            .toArray();
    List<Integer> columns =
        IntStream.range(0, heights.length)
            .boxed()
            .sorted(Comparator.comparingDouble(column -> -heights[column]))
            .limit(MOST_SITES)
            .sorted()
            .toList();
    double tallest = Math.max(Doubles.max(heights), Float.MIN_NORMAL);
    int right = LEFT + SITE_WIDTH * columns.size();
    double zero = TOP + HEIGHT / 2.0;
    Drawing drawing = new Drawing(right + 1, TOP + HEIGHT + FOOT);
    drawing.line(LEFT, TOP, LEFT, TOP + HEIGHT);
    drawing.line(LEFT, zero, right, zero);
    for (int side = -1; side <= 1; side++) {
      drawing.label(
          LEFT - 4,
          zero - side * HEIGHT / 2.0 + 3,
          Drawing.Anchor.END,
          side == 0 ? "0" : Text.rounded(side * tallest, 2));
    }
    for (int place = 0; place < columns.size(); place++) {
      double x = LEFT + place * SITE_WIDTH;
      drawing.uprightLabel(
          x + SITE_WIDTH / 2.0 + 4, TOP + HEIGHT + 4, sites.get(columns.get(place)).toString());
      stack(
          drawing,
          x + 1,
          zero,
          Arrays.stream(ofColumn(weights, columns.get(place)))
              .map(weight -> weight / tallest * HEIGHT / 2)
              .toArray());
    }
    return drawing;
  }

  private double[] ofColumn(double[] weights, int column) {
    return Arrays.copyOfRange(weights, column * alphabet.size(), (column + 1) * alphabet.size());
  }

  /** The tallest letters stand farthest from the line. */
  private void stack(Drawing drawing, double x, double zero, double[] heights) {
    double above = zero;
    double below = zero;
    for (int state :
        IntStream.range(0, heights.length)
            .boxed()
            .sorted(Comparator.comparingDouble(own -> Math.abs(heights[own])))
            .toList()) {
      double height = Math.abs(heights[state]);
      above -= heights[state] > 0 ? height : 0;
      double top = heights[state] > 0 ? above : below;
      below += heights[state] > 0 ? 0 : height;
      String letter = alphabet.get(state);
      if (height >= LEAST_HEIGHT && letter.equals("-")) {
        drawing.box(x + 3, top, SITE_WIDTH - 8, height, GREY);
      } else if (height >= LEAST_HEIGHT) {
        drawing.letter(x, top, SITE_WIDTH - 2, height, colour(letter), letter);
      }
    }
  }

  private int colour(String letter) {
    return (alphabet.contains("L") ? AMINO_ACIDS : BASES)
        .entrySet().stream()
            .filter(group -> group.getKey().contains(letter))
            .mapToInt(Map.Entry::getValue)
            .findFirst()
            .orElse(GREY);
  }
}
