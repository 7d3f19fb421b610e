package io.leancd.core.internal.plan;

import com.google.common.collect.Maps;
import com.google.common.primitives.Floats;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.core.internal.units.UnitTypes;
import io.leancd.core.internal.units.VisibleLayer;
import java.util.Locale;
import java.util.Optional;

/** What follows for a run from the model at which it starts. */
public final class WarmStart {
  private WarmStart() {}

  /** The given settings, over those that the model's shape implies. */
  public static Settings withShapeOf(Model model, Settings given) {
    Settings shape =
        Settings.of(VisibleLayer.of(model.bottom().visible()).description())
            .filter(
                key ->
                    TrainingSettings.all().stream().anyMatch(setting -> setting.key().equals(key)))
            .with(TrainingSettings.HIDDEN_TYPE, model.bottom().hiddenType().toString())
            .with(TrainingSettings.HIDDEN, model.layers().stream().map(Rbm::hiddenSize).toList());
    for (Setting<?> setting : TrainingSettings.all()) {
      if (shape.has(setting)
          && given.has(setting)
          && !given.get(setting).equals(shape.get(setting))
          && !(setting.equals(TrainingSettings.VISIBLE)
              && UnitTypes.isCalled(
                  model.bottom().visible(), given.get(TrainingSettings.VISIBLE)))) {
        throw new BadInputException(
            "Setting '%s' is %s, but the model to start from has %s; leave it out."
                .formatted(setting, given.get(setting), shape.get(setting)));
      }
    }
    Units units = model.bottom().visible();
    if (units.hasOwnSigmas()
        && given.has(TrainingSettings.SIGMA)
        && !Floats.asList(UnitTypes.sigmas(units)).stream()
            .allMatch(sigma -> sigma == given.get(TrainingSettings.SIGMA).floatValue())) {
      throw new BadInputException(
          "Setting 'sigma' is given, but the model to start from has its own for each column; leave"
              + " it out.");
    }
    // A stack's trainer has the name of its kind.
    return (model.layers().size() > 1
            ? shape.with(TrainingSettings.TRAINER, model.kind().name().toLowerCase(Locale.ROOT))
            : shape)
        .overriddenBy(given);
  }

  /** Its visible units, which the rows must not declare otherwise. */
  public static Units visibleOf(Model model, DataSet data) {
    Units units = model.bottom().visible();
    if (!units.categories().isEmpty()
        && !data.categories().isEmpty()
        && !units.categories().equals(data.categories())) {
      throw new BadInputException(
          "The rows' columns have other numbers of states than those of the model to start from;"
              + " prepare them by that model's preprocessing.");
    }
    return units;
  }

  /** A word on rows that say that they were prepared otherwise than the model's. */
  public static Optional<String> warning(Model model, DataSet data) {
    return Maps.difference(model.metadata(), data.metadata()).entriesDiffering().keySet().stream()
        .findFirst()
        .map(
            key ->
                "The rows' %s is not that of the model to start from, so a unit may not mean what it meant there."
                    .formatted(key));
  }
}
