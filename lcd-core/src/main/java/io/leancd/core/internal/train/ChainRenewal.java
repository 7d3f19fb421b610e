package io.leancd.core.internal.train;

import io.leancd.core.internal.engine.Address;
import io.leancd.core.internal.engine.Chains;
import io.leancd.core.internal.engine.Purpose;
import io.leancd.core.internal.kernel.UnitHash;

/**
 * Lets persistent chains begin again, one after another, at rows of the data.
 *
 * <p>Chains that cannot cross between two clusters keep the wrong shares for ever. The gradient
 * that tries to mend the shares then never turns, and the weights run away.
 */
final class ChainRenewal {

  private final long address;
  private final int chains;
  private final int lifetime;

  ChainRenewal(LayerTask task, int chains, int lifetime) {

    this.address = task.address(Purpose.CHAIN_RENEWAL);
    this.chains = chains;
    this.lifetime = lifetime;
  }

  /** Renews the block's chains that are due, from the batch that {@code data} has recorded. */
  void renew(Chains block, Batch batch, DataPhase data) {
    for (int chain = 0; chain < block.size(); chain++) {
      long number = block.first() + chain;
      if ((batch.update() + 1 + number * lifetime / chains) % lifetime == 0) {
        long key = Address.with(Address.with(address, batch.update()), number);
        float[] inputs =
            data.hiddenInputs(
                (int) ((double) batch.size() * UnitHash.uniform(Address.with(key, 0), 0)));
        block
            .hiddenLayer()
            .drawChain(inputs, block.hiddenField(), Address.with(key, 1), block.hidden(), chain);
      }
    }
  }
}
