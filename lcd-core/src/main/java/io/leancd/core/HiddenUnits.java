package io.leancd.core;

import com.google.common.collect.Comparators;
import io.leancd.api.HiddenType;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.internal.infer.Activity;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What the lowest hidden units have learnt, as judged on some rows. Units count from 0. Immutable.
 */
public final class HiddenUnits {
  private final Rbm gauged;
  private final Activity activity;

  HiddenUnits(Rbm rbm, Activity activity) {
    gauged = rbm.inZeroSumGauge();
    this.activity = activity;
  }

  public HiddenType type() {
    return gauged.hiddenType();
  }

  /** Each unit's mean state: for a binary one, its probability of being on. */
  public double[] activity() {
    return activity.means().clone();
  }

  /**
   * How much each unit's state tells of the row: their mutual information, from 0 to 1 bit. A unit
   * that is always on, or that ignores the row, has none. A continuous unit has what a normal
   * variable with its variances would, which may be more.
   */
  public double[] importance() {
    return activity.information().clone();
  }

  /** The units, the most important first. */
  public List<Integer> byImportance() {
    return descending(activity.information());
  }

  /**
   * A unit's weight from each visible unit, in the {@linkplain Rbm#inZeroSumGauge zero-sum gauge}.
   */
  public double[] weights(int unit) {
    return IntStream.range(0, gauged.visible().size())
        .mapToDouble(visible -> gauged.weight(visible, unit))
        .toArray();
  }

  /**
   * The visible units of a unit's largest weights, whatever their sign, and at most one of each
   * column.
   */
  public List<Integer> strongest(int unit, int count) {
    Units visible = gauged.visible();
    double[] weights = weights(unit);
    // Of two states with opposite weights, the one that turns the unit on says more.
    Comparator<Integer> bySize =
        Comparator.comparingDouble(own -> Math.abs(weights[own]) * (weights[own] > 0 ? 1.001 : 1));
    return IntStream.range(0, visible.columns())
        .mapToObj(
            column ->
                IntStream.range(visible.firstUnit(column), visible.firstUnit(column + 1))
                    .boxed()
                    .max(bySize)
                    .orElseThrow())
        .collect(Comparators.greatest(count, bySize));
  }

  private static List<Integer> descending(double[] values) {
    return IntStream.range(0, values.length)
        .boxed()
        .sorted(Comparator.comparingDouble(at -> -values[at]))
        .toList();
  }
}
