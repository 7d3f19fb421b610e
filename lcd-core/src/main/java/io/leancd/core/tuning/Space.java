package io.leancd.core.tuning;

import io.leancd.api.BadInputException;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.core.Training;
import io.leancd.core.internal.stages.StageKeys;
import io.leancd.core.internal.trainers.PttTrainer;
import io.leancd.core.internal.trainers.RenewedTrainer;
import io.leancd.core.internal.update.UpdateRule;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The settings among which a search chooses: the user's axes, or else those that the user left
 * open.
 */
final class Space {
  private static final String TRAINER = TrainingSettings.TRAINER.key();
  private static final String OPTIMIZER = UpdateRule.OPTIMIZER.key();

  /** The usual axes, each as often as it should be tried. */
  private static final List<String> USUAL =
      List.of(
          "hidden", "hidden", "rate", "rate", "weight-decay", "weight-decay", "k", "batch", "l1");

  private static final int TRIES = 60;
  private static final int TRIES_NEARBY = 500;

  /**
   * Some settings to try.
   *
   * @param choice what the search adds to the user's settings
   * @param inForce all that follows from both
   */
  record Candidate(Settings choice, Settings inForce) {}

  private final Training training;
  private final Settings given;
  private final Settings defaults;
  private final boolean isUsual;
  private final List<Axis> axes;
  private final List<Settings> starts;
  private final Set<Settings> taken = new HashSet<>();

  /**
   * {@code training} has the {@code given} settings, and {@code varied} holds the values to try of
   * some others.
   */
  Space(Training training, Settings given, Settings varied, List<Setting<?>> known) {
    this.training = training;
    this.given = given;
    this.isUsual = varied.asMap().isEmpty();
    this.axes =
        isUsual
            ? USUAL.stream()
                .filter(key -> !isGiven(key))
                .map(key -> axis(key, "auto", known))
                .toList()
            : varied.asMap().entrySet().stream()
                .map(one -> axis(one.getKey(), one.getValue(), known))
                .toList();
    this.defaults = isUsual ? training.resolve() : firstThatResolves();
    this.starts = isUsual ? usualStarts() : List.of();
  }

  private Axis axis(String key, Object values, List<Setting<?>> known) {
    String plain = StageKeys.withoutStage(key);
    if (key.startsWith("data.") || key.equals(TrainingSettings.VISIBLE.key())) {
      throw new BadInputException(
          "Setting '%s' changes the rows, and scores of different rows cannot be compared; run a search for each value."
              .formatted(key));
    }
    Settings.defaults().with(plain, "").requireKnown(known);
    Setting<?> setting =
        known.stream().filter(one -> one.key().equals(plain)).findFirst().orElseThrow();
    if (!setting.affectsModel()) {
      throw new BadInputException(
          "Setting '%s' changes no model, so there is nothing to choose; do not vary it."
              .formatted(key));
    }
    if (setting.equals(TrainingSettings.SEED)) {
      throw new BadInputException(
          "A seed is luck, and not a thing to choose; to judge each trial by several, use"
              + " `tune.seeds`.");
    }
    if (isGiven(key)) {
      throw new BadInputException(
          "Setting '%s' is both given and varied; keep one.".formatted(key));
    }
    return Axis.of(key, values, setting);
  }

  /** Some of the user's combinations may be refused, which is their trials' result, but not all. */
  private Settings firstThatResolves() {
    Random random = new Random(0);
    for (int attempt = 1; ; attempt++) {
      try {
        return training.settings(drawn(random)).resolve();
      } catch (BadInputException refused) {
        if (attempt == TRIES) {
          throw refused;
        }
      }
    }
  }

  private boolean isGiven(String key) {
    return given.asMap().containsKey(key);
  }

  /** Whether the user has said how long trials are. */
  boolean fixesEpochs() {
    String key = TrainingSettings.EPOCHS.key();
    return isGiven(key) || axes.stream().anyMatch(axis -> axis.key().equals(key));
  }

  Settings defaults() {
    return defaults;
  }

  /** The part of some settings in which trials differ. */
  Settings shown(Settings settings) {
    return settings.filter(
        key ->
            axes.stream().anyMatch(axis -> axis.key().equals(key))
                || (isUsual && !isGiven(key) && (key.equals(TRAINER) || key.equals(OPTIMIZER))));
  }

  /**
   * Where the usual search begins: the defaults; the other optimizer; the faster trainer, if the
   * defaults temper; and a higher rate, as the usual one is made to be safe on any rows.
   */
  private List<Settings> usualStarts() {
    Settings own = defaults.filter(key -> key.equals(TRAINER) || key.equals(OPTIMIZER));
    boolean hasOptimizer = Stream.of(OPTIMIZER, "rate", "momentum").anyMatch(this::isGiven);
    Settings adam = hasOptimizer ? own : own.with(OPTIMIZER, "adam");
    Settings fast = chose(PttTrainer.NAME) ? adam.with(TRAINER, RenewedTrainer.NAME) : adam;
    Stream<Settings> bold = rateMoved(candidate(fast), 2).map(fast::overriddenBy).stream();
    return Stream.concat(
            Stream.of(own, adam, hasOptimizer ? own : own.with(OPTIMIZER, "sgd"), fast), bold)
        .distinct()
        .toList();
  }

  /** The same with the next lower rate, if that is untried. */
  Optional<Settings> calmer(Candidate from) {
    return rateMoved(from, -1)
        .filter(change -> isUsual && !taken.contains(shown(from.inForce().overriddenBy(change))))
        .map(from.choice()::overriddenBy);
  }

  private Optional<Settings> rateMoved(Candidate from, int places) {
    return axes.stream()
        .filter(axis -> axis.key().equals(TrainingSettings.RATE.key()))
        .findFirst()
        .map(rate -> Settings.defaults().with(rate.key(), rate.moved(from.inForce(), places)));
  }

  List<Settings> starts() {
    return starts;
  }

  /** What to try if no model is sound: tempering, which is too slow to try otherwise. */
  Optional<Settings> rescue() {
    return Optional.of(Settings.defaults().with(TRAINER, PttTrainer.NAME))
        .filter(unused -> isUsual && chose(RenewedTrainer.NAME));
  }

  private boolean chose(String trainer) {
    return given.get(TrainingSettings.TRAINER).equals("auto")
        && defaults.get(TrainingSettings.TRAINER).equals(trainer);
  }

  private Candidate candidate(Settings choice) {
    try {
      return new Candidate(choice, training.settings(choice).resolve());
    } catch (BadInputException itsTrialWillSay) {
      return new Candidate(choice, defaults.overriddenBy(choice));
    }
  }

  /** Marks a choice as tried. */
  Candidate take(Settings choice) {
    Candidate candidate = candidate(choice);
    taken.add(shown(candidate.inForce()));
    return candidate;
  }

  /** An untried choice that differs from the parent a little, or as another good one does. */
  Optional<Settings> near(
      Candidate parent, Candidate other, Predicate<Candidate> isWanted, Random random) {
    for (int attempt = 0; attempt < TRIES_NEARBY && !axes.isEmpty(); attempt++) {
      Settings change = Settings.defaults();
      for (int moves = random.nextInt(3) == 0 ? 2 : 1; moves > 0; moves--) {
        Axis axis = axes.get(random.nextInt(axes.size()));

        boolean borrows =
            random.nextInt(4) == 0
                && other
                    .inForce()
                    .get(UpdateRule.OPTIMIZER)
                    .equals(parent.inForce().get(UpdateRule.OPTIMIZER));
        int places = (random.nextBoolean() ? 1 : -1) * (random.nextInt(3) == 0 ? 2 : 1);
        change =
            change.with(
                axis.key(),
                borrows ? axis.valueIn(other.inForce()) : axis.moved(parent.inForce(), places));
      }
      Candidate near =
          new Candidate(
              parent.choice().overriddenBy(change), parent.inForce().overriddenBy(change));
      if (!taken.contains(shown(near.inForce())) && isWanted.test(near)) {
        return Optional.of(near.choice());
      }
    }
    return Optional.empty();
  }

  /** An untried point of the user's grid, if one is left. */
  Optional<Settings> anywhere(Random random) {
    if (isUsual) {
      return Optional.empty();
    }
    Stream<Settings> inOrder = IntStream.rangeClosed(0, taken.size()).mapToObj(this::numbered);
    return Stream.concat(Stream.generate(() -> drawn(random)).limit(TRIES), inOrder)
        .filter(choice -> !taken.contains(choice))
        .findFirst();
  }

  private Settings drawn(Random random) {
    Settings choice = Settings.defaults();
    for (Axis axis : axes) {
      choice = choice.with(axis.key(), axis.values().get(random.nextInt(axis.values().size())));
    }
    return choice;
  }

  private Settings numbered(int number) {
    Settings choice = Settings.defaults();
    int rest = number;
    for (Axis axis : axes) {
      choice = choice.with(axis.key(), axis.values().get(rest % axis.values().size()));
      rest /= axis.values().size();
    }
    return choice;
  }

  List<Axis> axes() {
    return axes;
  }

  boolean hasChoices() {
    return axes.stream().anyMatch(axis -> axis.values().size() > 1);
  }
}
