package io.leancd.core.internal.train;

import io.leancd.api.spi.States;
import io.leancd.core.internal.engine.Chains;
import io.leancd.core.internal.engine.Machine;
import io.leancd.core.internal.engine.Split;
import java.util.ArrayList;
import java.util.List;

/** The positive phase: a batch's rows with their hidden probabilities, in blocks. */
final class DataPhase {

  private final Split split;
  private final SampleStatistics statistics;
  private final float[][] recordedInputs;
  private final List<RecordedChains> blocks = new ArrayList<>();
  private final List<Feed.Reader> readers = new ArrayList<>();

  /** {@code steps} is how many Gibbs steps a block's task runs besides, to decide on threads. */
  DataPhase(LayerTask task, Machine machine, double steps) {
    Feed feed = task.feed();
    split =
        Split.of(
            task.batchSize(),
            (steps + (feed.isReal() ? 2 : 0.5)) * machine.cyclesPerStep(),
            task.workers());
    statistics = task.statistics(feed.isReal(), task.batchSize());
    recordedInputs = new float[task.batchSize()][];
    for (int block = 0; block < split.blocks(); block++) {
      blocks.add(new RecordedChains(machine, split.capacity()));
      readers.add(feed.open(split.capacity()));
    }
  }

  Split split() {
    return split;
  }

  SampleStatistics statistics() {
    return statistics;
  }

  RecordedChains block(int block) {
    return blocks.get(block);
  }

  void begin(Batch batch) {
    statistics.begin(batch.size());
  }

  /** Places a block's chains on its share of the batch, and returns those rows. */
  States read(int block, Batch batch) {
    Chains chains = blocks.get(block).chains();
    chains.place(split.first(block, batch.size()), split.size(block, batch.size()));
    chains.restart();
    return readers.get(block).read(batch, chains.first(), chains.size());
  }

  /** Reads and records a block's rows, and returns their hidden inputs. */
  float[][] record(int block, Batch batch) {
    float[][] inputs = blocks.get(block).record(read(block, batch), statistics);
    Chains chains = blocks.get(block).chains();
    System.arraycopy(inputs, 0, recordedInputs, chains.first(), chains.size());
    return inputs;
  }

  /** Those of the row at a place in the recorded batch, until its block's chains move. */
  float[] hiddenInputs(int place) {
    return recordedInputs[place];
  }
}
