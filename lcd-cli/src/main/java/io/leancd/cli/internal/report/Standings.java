package io.leancd.cli.internal.report;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.cli.internal.Text;
import io.leancd.cli.internal.page.Page;
import io.leancd.core.Evaluation;
import io.leancd.core.Ranking;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Finished runs in the order of their likelihood.
 *
 * @param places none if the runs cannot be ranked
 * @param verdict says which is best, or why that cannot be told
 */
record Standings(List<Ranking.Place> places, String verdict) {
  /** Rows that a run is measured on, and whether it was spared them. */
  record Rows(DataSet rows, boolean heldOut) {}

  /** Takes how to find each finished run's rows, and how to evaluate its model. */
  static Standings of(
      Map<String, RunRecord> runs,
      Function<RunRecord, Rows> rowsOf,
      Function<RunRecord, Evaluation> evaluationOf) {
    Ranking ranking = Ranking.empty();
    boolean heldOut = true;
    try {
      for (Map.Entry<String, RunRecord> run :
          Maps.filterValues(runs, run -> run.model().isPresent()).entrySet()) {
        Rows rows = rowsOf.apply(run.getValue());
        heldOut &= rows.heldOut;
        ranking = ranking.with(run.getKey(), evaluationOf.apply(run.getValue()), rows.rows);
      }
    } catch (BadInputException unfit) {
      return new Standings(List.of(), "The runs are not ranked. " + unfit.getMessage());
    }
    List<Ranking.Place> places = ranking.places();
    List<String> best =
        places.stream().filter(place -> place.rank() == 1).map(Ranking.Place::name).toList();
    if (places.size() < 2) {
      return new Standings(
          places, "Fewer than two of the runs have finished, so none is ranked above another.");
    }
    return new Standings(
        places,
        (best.size() == 1
                ? best.get(0) + " is the best"
                : String.join(" and ", best) + " cannot be told apart")
            + (heldOut
                ? " by the likelihood of held-out rows."
                : " by the likelihood of the training rows, which favours overfitting; name"
                    + " held-out rows with --validation F."));
  }

  /** What a run's row in a table of results begins with. */
  Map<String, Object> of(String run) {
    return places.stream()
        .filter(place -> place.name().equals(run))
        .findFirst()
        .<Map<String, Object>>map(
            place ->
                ImmutableMap.of(
                    "rank",
                    place.rank(),
                    "ranked_log_likelihood",
                    place.logLikelihood(),
                    "ranked_interval_95",
                    List.of(place.lower(), place.upper())))
        .orElse(Map.of());
  }

  void addTo(Page page) {
    page.heading("Ranking").paragraph(verdict);
    if (!places.isEmpty()) {
      List<List<String>> rows =
          new ArrayList<>(List.of(List.of("Rank", "Run", "Log-likelihood", "95% interval")));
      places.forEach(
          place ->
              rows.add(
                  List.of(
                      Text.of(place.rank()),
                      place.name(),
                      Text.rounded(place.logLikelihood(), 5),
                      Text.rounded(place.lower(), 5) + " to " + Text.rounded(place.upper(), 5))));
      page.table(rows)
          .paragraph(
              "Runs share a rank if they cannot be told apart. They are compared row by row, which"
                  + " can part two whose intervals overlap. The figures below are of a few rows,"
                  + " and too rough to rank by.");
    }
  }
}
