package io.leancd.core;

import com.google.common.collect.Streams;
import com.google.common.primitives.Ints;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.spi.Cluster;
import io.leancd.api.spi.Plugins;
import io.leancd.core.internal.gibbs.EngineContext;
import io.leancd.core.internal.infer.InferenceOptions;
import io.leancd.core.internal.infer.Samples;
import io.leancd.core.internal.infer.SamplingPlan;
import io.leancd.core.internal.rows.Gaps;
import io.leancd.core.internal.share.InOrder;
import io.leancd.core.internal.share.Portable;
import io.leancd.core.internal.share.Range;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The chains of a sampling, shared among a cluster. */
final class SharedSampling implements Cluster.Job<Range, Portable<DataSet>> {
  private static final long serialVersionUID = 1L;

  /**
   * They bound a piece, and with it the memory of the caller and the work that a lost worker
   * wastes.
   */
  private static final int MOST_CELLS = 1 << 22;

  private static final int MOST_ROWS = 1 << 15;

  private final Portable<Model> model;
  private final @Nullable Portable<DataSet> start;
  private final Portable<Settings> settings;
  private final Portable<Plugins> plugins;

  /** A worker prepares the model, and finds the way to sample it, once. */
  private transient @Nullable Inference prepared;

  SharedSampling(Model model, Optional<DataSet> start, EngineContext context) {
    this.model = Portable.of(model);
    this.start = start.map(Portable::of).orElse(null);
    this.settings = Portable.of(context.settings());
    this.plugins = Portable.of(context.plugins());
  }

  Stream<float[]> stream(Cluster cluster, Range all, Monitor monitor) {
    Samples.requireRange(all.first(), all.count());
    if (settings.get().has(InferenceOptions.CHAINS)) {
      throw new BadInputException(
          "Chains that give samples in turn cannot be shared among a cluster; leave out"
              + " `sample.chains`, or the cluster.");
    }
    int even = all.count() / (InOrder.FEWEST_PIECES * Math.max(2, cluster.slots()));
    int most = Ints.min(even, MOST_ROWS, MOST_CELLS / model.get().bottom().visible().size());
    int size = SamplingPlan.GROUP * Math.max(1, most / SamplingPlan.GROUP);
    AtomicInteger done = new AtomicInteger();
    return Streams.stream(new InOrder<>(cluster, this, all.inPiecesOf(size), monitor))
        .map(Portable::get)
        .flatMap(
            piece -> {
              monitor.progress("sampling", done.addAndGet(piece.rows()), all.count());
              return IntStream.range(0, piece.rows()).mapToObj(row -> Gaps.cells(piece, row));
            });
  }

  @Override
  public Portable<DataSet> run(Range range, int threads, Monitor monitor) {
    return Portable.of(
        DataSet.of(
            prepared()
                .threads(threads)
                .monitor(monitor)
                .sampleLazily(range.first(), range.count())
                .toArray(float[][]::new)));
  }

  private synchronized Inference prepared() {
    if (prepared == null) {
      Inference plain = Inference.of(model.get()).plugins(plugins.get()).settings(settings.get());
      prepared = start == null ? plain : plain.startingFrom(start.get());
    }
    return prepared;
  }
}
