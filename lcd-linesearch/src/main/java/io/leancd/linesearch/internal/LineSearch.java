package io.leancd.linesearch.internal;

import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.spi.StepSizePolicy;
import java.util.List;

/**
 * Searches along each update's direction for the rate at which the likelihood stops rising, after
 * Xing Zhang's "Study of Line Search of Learning Rate in RBM".
 */
public final class LineSearch implements StepSizePolicy {
  private static final Setting<Integer> PROBES =
      Setting.integer("line-search.probes", "Most CD-1 slopes to measure in an update", 2, 1000)
          .orElse(10);
  private static final Setting<Double> CAP =
      Setting.real(
              "line-search.cap",
              "Largest rate to choose, as a multiple of the setting rate",
              "from 1 to 1e6",
              x -> x >= 1 && x <= 1e6)
          .orElse(100.0);
  private static final Setting<Double> SIGNIFICANCE =
      Setting.nonNegative(
              "line-search.significance",
              "Standard errors by which the slope must exceed zero for a search to start")
          .orElse(2.0);

  @Override
  public String name() {
    return "line-search";
  }

  @Override
  public String summary() {
    return "Searches each direction for the rate at which the CD-1 slope falls to zero.";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(PROBES, CAP, SIGNIFICANCE);
  }

  @Override
  public Schedule start(Settings settings) {
    return new Search(settings.get(PROBES), settings.get(CAP), settings.get(SIGNIFICANCE));
  }

  private static final class Search implements Schedule {
    /** A slope within this many standard errors of zero is not worth another probe. */
    private static final double FLAT = 0.1;

    /** Training begins on a saddle. After so many updates, a flat slope means something else. */
    private static final int MOST_UPDATES_ON_THE_PLATEAU = 100;

    /** The weight of the newest update in the share of noisy ones. */
    private static final double NEWEST = 0.05;

    private static final double FINAL_SHARE = 0.01;

    /** The factor by which a cut is undone in each noisy update. */
    private static final double RECOVERY = 1.02;

    private final int probes;
    private final double cap;
    private final double significance;

    /** What the last search found, as a multiple of the base rate. */
    private double found = 1;

    private boolean hasLeftThePlateau;

    /** The share of recent updates whose slope was noise. */
    private double noisy;

    Search(int probes, double cap, double significance) {
      this.probes = probes;
      this.cap = cap;
      this.significance = significance;
    }

    @Override
    public double rate(Update update) {
      double base = update.baseRate();
      Slope start = update.slope(0);
      double noise = significance * start.standardError();
      // Twice the usual bar, which noise passes once in some twenty updates.
      hasLeftThePlateau |=
          start.value() > 2 * noise || update.index() >= MOST_UPDATES_ON_THE_PLATEAU;
      boolean isClear = start.value() > noise;
      if (!isClear && !hasLeftThePlateau && found >= 1) {
        return base * acrossThePlateau(update, start.value(), noise);
      }
      // With all rows in one batch, a flat slope means that the training is done.
      noisy += NEWEST * ((isClear || update.updatesPerEpoch() == 1 ? 0 : 1) - noisy);
      if (isMostlyNoise()) {
        // Where most slopes are noise, so are the few that pass, and only a falling rate averages
        // it out.
        found = Math.min(1, RECOVERY * found);
        return base * found * update.fallingTo(FINAL_SHARE);
      }
      if (!isClear) {
        // The zero of noise could be anywhere. A base rate that was found too long stays cut.
        return base * Math.min(1, found);
      }
      Bracket bracket = new Bracket(start.value(), cap);
      double trial = found;
      for (int probe = 1; probe < probes; probe++) {
        Slope slope = update.slope(base * trial);
        if (Math.abs(slope.value()) < FLAT * slope.standardError()) {
          found = trial;
          return base * found;
        }
        bracket.add(trial, slope.value());
        if (bracket.isAtCap()) {
          break;
        }
        trial = bracket.nextTrial();
      }
      found = bracket.best();
      return base * found;
    }

    /**
     * Small weights have a small gradient, and grow only in proportion to the rate. So this takes
     * the longest trial at which the slope has not clearly fallen.
     */
    private double acrossThePlateau(Update update, double slopeAtZero, double noise) {
      double longest = 1;
      for (int probe = 1; probe < probes && longest < cap && Double.isFinite(noise); probe++) {
        double trial = Math.min(cap, Bracket.GROWTH * longest);
        if (!(update.slope(update.baseRate() * trial).value() > Math.max(0, slopeAtZero) - noise)) {
          break;
        }
        longest = trial;
      }
      return longest;
    }

    private boolean isMostlyNoise() {
      return noisy > 0.5;
    }

    @Override
    public double finalShare() {
      return isMostlyNoise() ? FINAL_SHARE : 1;
    }

    /** The last find alone, as in the first release, unless there is more to say. */
    @Override
    public double[] state() {
      return hasLeftThePlateau && noisy == 0
          ? new double[] {found}
          : new double[] {found, hasLeftThePlateau ? 1 : 0, noisy};
    }

    @Override
    public void restore(double[] state) {
      found = state[0];
      hasLeftThePlateau = state.length == 1 || state[1] == 1;
      noisy = state.length > 2 ? state[2] : 0;
    }
  }
}
