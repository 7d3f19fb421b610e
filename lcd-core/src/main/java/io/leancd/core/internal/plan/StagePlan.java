package io.leancd.core.internal.plan;

import com.google.common.primitives.Doubles;
import io.leancd.api.BadInputException;
import io.leancd.api.HiddenType;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.GradientTrainer;
import io.leancd.api.spi.LayerPlan;
import io.leancd.api.spi.Plugins;
import io.leancd.api.spi.Trainer;
import io.leancd.core.internal.gibbs.Machine;
import io.leancd.core.internal.gibbs.MachineFactory;
import io.leancd.core.internal.gibbs.Parameters;
import io.leancd.core.internal.random.Address;
import io.leancd.core.internal.random.Purpose;
import io.leancd.core.internal.stages.Stage;
import io.leancd.core.internal.units.UnitTypes;
import io.leancd.core.internal.units.VisibleLayer;
import io.leancd.core.internal.update.UpdateRule;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * All that the engine reads of one stage's settings, checked.
 *
 * @param settings those in force for the stage, for its plugins
 * @param visible the units below the stage's (lowest) weights
 * @param rescaled whether those are Gaussian units that are trained in units of their own σ
 * @param stacked whether the model has other layers
 * @param warm whether the run starts from a model
 */
public record StagePlan(
    Stage stage,
    Settings settings,
    Units visible,
    Units hidden,
    boolean rescaled,
    boolean stacked,
    boolean warm,
    long seed,
    Optional<Double> givenRate,
    Pace pace,
    Initialisation initialisation,
    Objective objective,
    UpdateRule rule,
    Monitoring monitoring)
    implements LayerPlan {
  /** {@code data} are the units that the run's rows meet. */
  public static StagePlan of(Stage stage, Settings run, Units data, boolean warm) {
    Settings settings = stage.settings(run);
    List<Units> hidden =
        run.get(TrainingSettings.HIDDEN).stream().map(HiddenType.of(run)::units).toList();
    int layer = stage.isJoint() ? 0 : stage.layer();
    boolean rescaled =
        layer == 0
            && data.isContinuous()
            && (data.hasOwnSigmas() || !run.has(TrainingSettings.SIGMA));
    return new StagePlan(
        stage,
        settings,
        rescaled ? UnitTypes.standard(data) : layer == 0 ? data : hidden.get(layer - 1),
        hidden.get(layer),
        rescaled,
        hidden.size() > 1,
        warm,
        settings.get(TrainingSettings.SEED),
        settings.find(TrainingSettings.RATE),
        Pace.of(settings),
        Initialisation.of(settings),
        Objective.of(settings),
        UpdateRule.of(settings),
        Monitoring.of(settings));
  }

  HiddenType hiddenType() {
    return HiddenType.of(settings);
  }

  /** A rate that suits the units and the optimizer. */
  double usualRate() {
    double rate = VisibleLayer.of(visible).defaultRate(rule.adam(), hidden.size());
    // Unbounded states overshoot when many columns, or many hidden units, move together.
    return hidden.isContinuous() && !rule.adam()
        ? Doubles.min(rate / 4, 8.0 / visible.columns(), 3.0 / hidden.size())
        : rate;
  }

  public double baseRate() {
    return givenRate.orElseGet(this::usualRate);
  }

  /** The address of this stage's draws for one purpose. */
  public long address(Purpose purpose) {
    return Address.of(seed, purpose, stage.layer());
  }

  /** A machine on the given parameters, with this stage's gains. */
  public Machine machine(MachineFactory factory, Parameters parameters) {
    return factory.on(parameters).amplified(stage.upwardGain(), stage.downwardGain());
  }

  /**
   * The trainer that the settings name for this layer.
   *
   * @throws BadInputException if it cannot train a layer
   */
  public GradientTrainer trainer(Plugins plugins) {
    String name = settings.get(TrainingSettings.TRAINER);
    if (plugins.named(Trainer.class, name) instanceof GradientTrainer trainer) {
      return trainer;
    }
    throw new BadInputException(
        "Trainer '%s' cannot train layer %d of a stack; choose one of %s."
            .formatted(
                name,
                stage.layer(),
                plugins.all(Trainer.class).stream()
                    .filter(GradientTrainer.class::isInstance)
                    .map(Trainer::name)
                    .collect(Collectors.joining(", "))));
  }

  @Override
  public int enumerableUnits() {
    return Parameters.enumerableUnits(visible, hidden);
  }

  @Override
  public boolean isDoubled() {
    return stage.upwardGain() != 1 || stage.downwardGain() != 1;
  }
}
