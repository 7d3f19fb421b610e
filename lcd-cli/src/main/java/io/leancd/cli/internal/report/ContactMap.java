package io.leancd.cli.internal.report;

import io.leancd.api.Rbm;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.page.Drawing;
import io.leancd.cli.internal.page.Page;
import io.leancd.cli.internal.page.Picture;
import io.leancd.core.Contacts;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An alignment's couplings as a map of its sites. */
final class ContactMap {
  /** Nearer sites touch in any fold. */
  private static final int LEAST_DISTANCE = 5;

  /** Multiply-adds: a few seconds. */
  private static final double MOST_WORK = 3e10;

  private static final int MOST_SITES = 1000;
  private static final int SIDE = 600;
  private static final int MARGIN = 34;
  private static final int PAIRS_LISTED = 10;

  private ContactMap() {}

  static void addTo(Page page, Rbm rbm, List<Integer> sites, Supplier<Contacts> work) {
    if (sites.get(sites.size() - 1) - sites.get(0) < LEAST_DISTANCE) {
      return;
    }
    page.heading("Contact map");
    if (sites.size() > MOST_SITES
        || Math.pow(rbm.visible().size(), 2) / 2 * rbm.hiddenSize() > MOST_WORK) {
      page.paragraph(
          "The model is too large for its couplings to be drawn here; 'lcd contacts' ranks them.");
      return;
    }
    Contacts contacts = work.get();
    List<Contacts.Pair> best =
        contacts.ranked(sites, LEAST_DISTANCE).stream().limit(sites.size()).toList();
    page.paragraph(
            "Above the diagonal, the redder a pair of sites, the more strongly the model couples them. Below it are the %s strongest pairs of sites at least %s apart, which are the likeliest to touch. The first are %s."
                .formatted(
                    best.size(),
                    LEAST_DISTANCE,
                    best.stream()
                        .limit(PAIRS_LISTED)
                        .map(pair -> name(pair, sites))
                        .collect(Collectors.joining(", "))))
        .drawing("Couplings by site", draw(contacts, best, sites));
  }

  private static String name(Contacts.Pair pair, List<Integer> sites) {
    return sites.get(pair.first()) + "–" + sites.get(pair.second());
  }

  private static Drawing draw(Contacts contacts, List<Contacts.Pair> best, List<Integer> sites) {
    int count = sites.size();
    double cell = (double) SIDE / count;
    // The best few would leave all others pale.
    double reddest = Math.max(best.get(best.size() / 10).score(), Float.MIN_NORMAL);
    Drawing drawing = new Drawing(SIDE + MARGIN + 12, SIDE + MARGIN);
    drawing.picture(
        MARGIN,
        MARGIN / 2.0,
        SIDE,
        Picture.sheet(
            1,
            count,
            count,
            (tile, row, column) ->
                row == column
                    ? Picture.grey(0.8)
                    : row > column
                        ? Picture.grey(0.97)
                        : Picture.signed(Math.max(0, contacts.score(row, column)) / reddest)));
    for (Contacts.Pair pair : best) {
      drawing.dot(
          MARGIN + (pair.first() + 0.5) * cell,
          MARGIN / 2.0 + (pair.second() + 0.5) * cell,
          Math.max(1.8, Math.min(6, 0.4 * cell)),
          name(pair, sites) + ": " + Text.rounded(pair.score(), 3));
    }
    int step =
        IntStream.of(1, 2, 5, 10, 20, 50, 100)
            .filter(own -> count / own <= 15)
            .findFirst()
            .orElseThrow();
    for (int column = 0; column < count; column++) {
      if (sites.get(column) % step == 0) {
        drawing.label(
            MARGIN + (column + 0.5) * cell,
            MARGIN / 2.0 - 4,
            Drawing.Anchor.MIDDLE,
            sites.get(column).toString());
        drawing.label(
            MARGIN - 4,
            MARGIN / 2.0 + (column + 0.5) * cell + 3,
            Drawing.Anchor.END,
            sites.get(column).toString());
      }
    }
    return drawing;
  }
}
