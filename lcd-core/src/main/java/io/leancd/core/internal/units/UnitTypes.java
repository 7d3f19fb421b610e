package io.leancd.core.internal.units;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The one place that knows every type of unit, and chooses its {@link Layer}. */
public final class UnitTypes {
  /** In a model's file: the number of states of each categorical column. */
  static final Setting<List<Integer>> CATEGORIES =
      Setting.integer("categories", "", 1, Units.MOST).list();

  /** The keys that {@link Layer#description} may have. */
  public static final Set<String> KEYS =
      Set.of(TrainingSettings.VISIBLE.key(), TrainingSettings.SIGMA.key(), CATEGORIES.key());

  private UnitTypes() {}

  static Layer layer(Units units) {
    return switch (units.type()) {
      case BINARY -> new BinaryLayer(units);
      case GAUSSIAN -> new GaussianLayer(units);
      case CATEGORICAL -> new CategoricalLayer(units);
    };
  }

  public static String name(Units units) {
    return units.type().name().toLowerCase(Locale.ROOT);
  }

  /** The units of a {@link Layer#description}. They are binary if it names no type. */
  public static Units described(Settings description, int size) {
    String name = description.find(TrainingSettings.VISIBLE).orElse("binary");
    return switch (Units.Type.valueOf(name.toUpperCase(Locale.ROOT))) {
      case BINARY -> Units.binary(size);
      case GAUSSIAN -> Units.gaussian(size, description.get(TrainingSettings.SIGMA));
      case CATEGORICAL -> Units.categorical(description.get(CATEGORIES));
    };
  }

  /** The visible units that a run's settings ask for, on this data. */
  public static Units of(Settings settings, DataSet data) {
    boolean oneHot = !data.categories().isEmpty();
    String name = settings.find(TrainingSettings.VISIBLE).orElse(oneHot ? "categorical" : "binary");
    if (name.equals("categorical") && !oneHot) {
      throw new BadInputException(
          "Categorical units need one-hot rows that declare their categories; see"
              + " DataSet.withCategories.");
    }
    return described(
        settings.with(TrainingSettings.VISIBLE, name).with(CATEGORIES, data.categories()),
        data.columns());
  }
}
