package io.leancd.core.internal.trainers;

/**
 * Holds the rate down to where an update changes the model so little that the chains can follow.
 */
final class Stride {
  /** The Fisher distance of an update, beyond which the rate shrinks. */
  private static final double LONGEST = 0.25;

  /** An update this long is undone. */
  private static final double LOST = 1.5;

  private static final double RECOVERY = 1.01;

  private static final int SHARE = 0;
  private static final int RETREATS = 1;
  private static final int IS_MARKED = 2;

  /** What a checkpoint keeps. */
  final double[] state = {1, 0, 0};

  /** The chains' free energies before the last update. */
  final double[] marked;

  Stride(int chains) {
    marked = new double[chains];
  }

  double share() {
    return state[SHARE];
  }

  double retreats() {
    return state[RETREATS];
  }

  void mark(double[] energies) {
    System.arraycopy(energies, 0, marked, 0, marked.length);
    state[IS_MARKED] = 1;
  }

  /** Takes the same states' free energies after the update. Returns whether that may stand. */
  boolean judge(double[] energies) {
    if (state[IS_MARKED] == 0) {
      return true;
    }
    double length = Reweighting.distance(energies, marked);
    state[SHARE] =
        Math.min(
            1, share() * Math.max(0.5, Math.min(RECOVERY, StrictMath.pow(LONGEST / length, 0.2))));
    return length < LOST;
  }

  void retreat() {
    state[SHARE] /= 2;
    state[RETREATS]++;
    state[IS_MARKED] = 0;
  }
}
