package io.leancd.cli.internal.report;

import io.leancd.api.DataSet;
import io.leancd.api.Units;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.page.Chart;
import io.leancd.cli.internal.page.Page;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;

/** Charts that set the statistics of samples against those of the data. */
final class Agreement {
  private static final int MOST_MEANS = 2000;
  private static final int MOST_PAIRED = 60;

  /** Columns that hardly vary beside the liveliest one have correlations that are mostly noise. */
  private static final double LEAST_VARIANCE = 0.2;

  private Agreement() {}

  static void addTo(Page page, Units units, DataSet data, DataSet samples) {
    int[] paired = livelyColumns(data);
    Moments real = new Moments(data, paired);
    Moments model = new Moments(samples, paired);
    boolean categorical = !units.categories().isEmpty();
    int[] site = sites(units);
    List<int[]> pairs = new ArrayList<>();
    for (int first = 0; first < paired.length; first++) {
      for (int second = 0; second < first; second++) {
        if (site[paired[first]] != site[paired[second]]) {
          pairs.add(new int[] {first, second});
        }
      }
    }
    int[] columns = Picks.evenly(data.columns(), MOST_MEANS);
    page.heading("Data against model")
        .paragraph(
            ("%s training rows against %s samples: a point for each of %s visible units, then for"
                 + " each of %s pairs of units that vary. A good model keeps the points near the"
                 + " diagonal, up to the noise of so few samples, if its chains were long enough to"
                 + " mix. Along the data's principal components, it has the data's peaks.")
                .formatted(data.rows(), samples.rows(), columns.length, pairs.size()));
    page.chart(
        chart(
            categorical ? "Site frequencies" : "Means",
            real,
            model,
            moments -> Arrays.stream(columns).mapToDouble(moments::mean)));
    if (categorical) {
      page.chart(
          chart(
              "Pair frequencies",
              real,
              model,
              moments -> pairs.stream().mapToDouble(pair -> moments.product(pair[0], pair[1]))));
    }
    page.chart(
        chart(
            "Pair correlations",
            real,
            model,
            moments -> pairs.stream().mapToDouble(pair -> moments.correlation(pair[0], pair[1]))));
  }

  private static Chart chart(
      String title, Moments real, Moments model, Function<Moments, DoubleStream> statistic) {
    double[] x = statistic.apply(real).toArray();
    double[] y = statistic.apply(model).toArray();
    double fit = x.length < 3 ? Double.NaN : new PearsonsCorrelation().correlation(x, y);
    return Chart.agreement(
        Double.isNaN(fit) ? title : title + " (r = " + Text.rounded(fit, 3) + ")",
        "data",
        x,
        "samples",
        y);
  }

  private static int[] livelyColumns(DataSet data) {
    Moments moments = new Moments(data, new int[0]);
    double most = IntStream.range(0, data.columns()).mapToDouble(moments::variance).max().orElse(0);
    int[] lively =
        IntStream.range(0, data.columns())
            .filter(column -> moments.variance(column) >= LEAST_VARIANCE * most)
            .toArray();
    return Arrays.stream(Picks.atRandom(lively.length, MOST_PAIRED))
        .map(pick -> lively[pick])
        .toArray();
  }

  /** Each unit's column in the data. The states of one categorical column make no pair. */
  private static int[] sites(Units units) {
    int[] sites = new int[units.size()];
    for (int site = 0; site < units.columns(); site++) {
      Arrays.fill(sites, units.firstUnit(site), units.firstUnit(site + 1), site);
    }
    return sites;
  }
}
