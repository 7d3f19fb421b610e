package io.leancd.core.internal.units;

import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.HiddenType;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The one place that knows every type of unit, and chooses its {@link Layer}. */
public final class UnitTypes {
  /** In a model's file: the number of states of each categorical column. */
  static final Setting<List<Integer>> CATEGORIES =
      Setting.integer("categories", "", 1, Units.MOST).list();

  /** In a model's file: the classes of the target. */
  static final Setting<Integer> CLASSES = Setting.integer("target_classes", "", 2, Units.MOST);

  /** The keys that {@link VisibleLayer#description} may have. */
  public static final Set<String> KEYS =
      Set.of(
          TrainingSettings.VISIBLE.key(),
          TrainingSettings.HIDDEN_TYPE.key(),
          TrainingSettings.SIGMA.key(),
          CATEGORIES.key(),
          CLASSES.key());

  private UnitTypes() {}

  static VisibleLayer layer(Units units) {
    if (units.classes() > 0 && units.categories().isEmpty()) {
      return new LabelledLayer(units);
    }
    return switch (units.type()) {
      case BINARY -> new BinaryLayer(units);
      case GAUSSIAN -> units.hasOwnSigmas() ? new OwnSigmaLayer(units) : new GaussianLayer(units);
      case CATEGORICAL -> new CategoricalLayer(units);
    };
  }

  static HiddenLayer layer(HiddenType type, int size, float[][] potential) {
    return switch (type) {
      case BINARY -> new BinaryHiddenLayer(size);
      case GAUSSIAN -> new GaussianHiddenLayer(size, potential);
      case RELU -> new ReluLayer(size, potential);
      case DRELU -> new DoubleReluLayer(size, potential);
    };
  }

  public static String name(Units units) {
    return units.type().name().toLowerCase(Locale.ROOT);
  }

  /**
   * Whether a value of the setting {@code visible} means these units. A table's columns are
   * categories.
   */
  public static boolean isCalled(Units units, String name) {
    return typeOf(name) == units.type();
  }

  private static Units.Type typeOf(String name) {
    return name.equals("table")
        ? Units.Type.CATEGORICAL
        : Units.Type.valueOf(name.toUpperCase(Locale.ROOT));
  }

  /**
   * The units of a {@link VisibleLayer#description}. They are binary if it names no type.
   *
   * @param sigmas those of the units before any target, if each has its own
   */
  public static Units described(Settings description, int size, Optional<float[]> sigmas) {
    int classes = description.find(CLASSES).orElse(0);
    Units inputs =
        switch (typeOf(description.find(TrainingSettings.VISIBLE).orElse("binary"))) {
          case BINARY -> Units.binary(size - classes);
          case GAUSSIAN ->
              sigmas
                  .map(Units::gaussian)
                  .orElseGet(
                      () ->
                          Units.gaussian(size - classes, description.get(TrainingSettings.SIGMA)));
          case CATEGORICAL -> {
            List<Integer> all = description.get(CATEGORIES);
            yield Units.categorical(classes == 0 ? all : all.subList(0, all.size() - 1));
          }
        };
    return classes == 0 ? inputs : inputs.withClasses(classes);
  }

  /** The standard deviations of the units before any target. */
  public static float[] sigmas(Units units) {
    float[] sigmas = new float[units.size() - units.classes()];
    for (int unit = 0; unit < sigmas.length; unit++) {
      sigmas[unit] = (float) units.sigma(unit);
    }
    return sigmas;
  }

  /** Gaussian units with these standard deviations, and the target of other units. */
  public static Units withSigmas(Units units, float[] sigmas) {
    return withTargetOf(units, Units.gaussian(sigmas));
  }

  /** Gaussian units as they are when each is measured in its standard deviation. */
  public static Units standard(Units units) {
    return withTargetOf(units, Units.gaussian(units.size() - units.classes(), 1));
  }

  private static Units withTargetOf(Units units, Units inputs) {
    return units.classes() == 0 ? inputs : inputs.withClasses(units.classes());
  }

  /** The units of some columns, of which there is at least one, in rising order. */
  public static Units ofColumns(Units units, int[] columns) {
    int last = columns[columns.length - 1];
    if (units.isOneHot(columns[0])) {
      return Units.categorical(
          Arrays.stream(columns)
              .mapToObj(column -> units.firstUnit(column + 1) - units.firstUnit(column))
              .toList());
    }
    int count = columns.length - (units.isOneHot(last) ? 1 : 0);
    float[] sigmas = new float[count];
    for (int place = 0; place < count; place++) {
      sigmas[place] = (float) units.sigma(columns[place]);
    }
    Units inputs =
        !units.isContinuous()
            ? Units.binary(count)
            : units.hasOwnSigmas() ? Units.gaussian(sigmas) : Units.gaussian(count, units.sigma());
    return count == columns.length ? inputs : inputs.withClasses(units.classes());
  }

  /** The visible units that a run's settings ask for, on this data. */
  public static Units of(Settings settings, DataSet data) {
    boolean oneHot = !data.categories().isEmpty();
    String name = settings.find(TrainingSettings.VISIBLE).orElse(oneHot ? "categorical" : "binary");
    if (typeOf(name) == Units.Type.CATEGORICAL && !oneHot) {
      throw new BadInputException(
          "Categorical units need one-hot rows that declare their categories; see"
              + " DataSet.withCategories.");
    }
    Settings description =
        settings.with(TrainingSettings.VISIBLE, name).with(CATEGORIES, data.categories());
    return described(
        data.classes() == 0 ? description : description.with(CLASSES, data.classes()),
        data.columns(),
        Optional.empty());
  }
}
