package io.leancd.core;

import com.google.common.math.IntMath;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.spi.Cluster;
import io.leancd.api.spi.Plugins;
import io.leancd.core.internal.share.InOrder;
import io.leancd.core.internal.share.Portable;
import io.leancd.core.internal.share.Range;
import java.math.RoundingMode;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The runs of an annealing, shared among a cluster. */
record SharedAnnealing(
    Portable<Model> model,
    @Nullable Portable<DataSet> rows,
    Portable<Settings> settings,
    Portable<Plugins> plugins)
    implements Cluster.Job<Range, AnnealingRuns> {

  /** One piece for each slot, since each begins with a probe of the model. */
  Estimate logZ(Cluster cluster, int runs, Monitor monitor) {
    int size =
        IntMath.divide(runs, Math.max(InOrder.FEWEST_PIECES, cluster.slots()), RoundingMode.UP);
    Iterator<AnnealingRuns> pieces =
        new InOrder<>(cluster, this, new Range(0, runs).inPiecesOf(size), monitor);
    AnnealingRuns merged = pieces.next();
    monitor.progress("annealing", merged.count(), runs);
    while (pieces.hasNext()) {
      merged = merged.merge(pieces.next());
      monitor.progress("annealing", merged.count(), runs);
    }
    return merged.logZ();
  }

  @Override
  public AnnealingRuns run(Range range, int threads, Monitor monitor) {
    Evaluation evaluation =
        Evaluation.of(model.get())
            .plugins(plugins.get())
            .settings(settings.get())
            .threads(threads)
            .monitor(monitor);
    return rows == null
        ? evaluation.anneal(range.first(), range.count())
        : evaluation.anneal(rows.get(), range.first(), range.count());
  }
}
