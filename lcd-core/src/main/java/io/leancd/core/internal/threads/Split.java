package io.leancd.core.internal.threads;

/** How chains are cut into blocks of nearly equal size, and how many threads run the blocks. */
public record Split(int chains, int blocks, int threads) {
  /** Enough chains to pay for bringing a tile into the cache, few enough to stay there with it. */
  private static final int MOST_IN_A_BLOCK = 128;

  /** A split for jobs in which each chain takes about {@code cyclesPerChain}. */
  public static Split of(int chains, double cyclesPerChain, ThreadTeam team) {
    int threads = Math.max(1, Math.min(chains, team.threadsFor(chains * cyclesPerChain)));
    int rounds =
        Math.max(1, (chains + threads * MOST_IN_A_BLOCK - 1) / (threads * MOST_IN_A_BLOCK));
    return new Split(chains, threads * rounds, threads);
  }

  /** The most chains in a block. */
  public int capacity() {
    return (chains + blocks - 1) / blocks;
  }

  /** A block's first chain, when only the first {@code active} chains are shared out. */
  public int first(int block, int active) {
    return (int) ((long) active * block / blocks);
  }

  /** The block that has a chain. */
  public int blockOf(int chain, int active) {
    return (int) (((chain + 1L) * blocks - 1) / active);
  }

  public int size(int block, int active) {
    return first(block + 1, active) - first(block, active);
  }
}
