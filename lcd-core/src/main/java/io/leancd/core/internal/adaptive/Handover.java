package io.leancd.core.internal.adaptive;

import io.leancd.api.spi.HalfStep;
import io.leancd.api.spi.Projection;
import io.leancd.api.spi.Sampling;
import io.leancd.api.spi.States;
import io.leancd.api.spi.Thresholds;
import java.util.ArrayList;
import java.util.List;

/** The half steps of all blocks, which can be handed from one sampler to another. */
final class Handover {
  private final List<Block> blocks = new ArrayList<>();
  private Sampling current;

  Handover(Sampling first) {
    current = first;
  }

  Sampling current() {
    return current;
  }

  HalfStep open(Projection projection) {
    Block block = new Block(projection, current.open(projection));
    blocks.add(block);
    return block;
  }

  /** Opens every block anew, so that a sampler out of use holds no memory. */
  void to(Sampling next) {
    current = next;
    blocks.forEach(block -> block.step = next.open(block.projection));
  }

  private static final class Block implements HalfStep {
    private final Projection projection;
    private HalfStep step;

    Block(Projection projection, HalfStep step) {
      this.projection = projection;
      this.step = step;
    }

    @Override
    public void decide(States states, Thresholds thresholds, long[][] on) {
      step.decide(states, thresholds, on);
    }

    @Override
    public void inputs(States states, float[][] inputs) {
      step.inputs(states, inputs);
    }
  }
}
