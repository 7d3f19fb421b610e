package io.leancd.datasets;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.Plugins;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.load.Input;
import io.leancd.datasets.internal.load.Loaded;
import io.leancd.datasets.internal.load.Loading;
import io.leancd.datasets.internal.load.Locations;
import io.leancd.datasets.internal.load.Recipe;
import io.leancd.datasets.internal.load.Survey;
import io.leancd.datasets.spi.DataFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Loads files and named sets as {@link DataSettings} describe them. It tells its monitor which
 * columns it used and whatever it had to guess. Faults are {@link BadInputException}s. Immutable.
 */
public final class DataLoader {
  /** What a validation file has in common with the training file, unless it is a named set. */
  private static final List<Setting<?>> SHARED_WITH_VALIDATION =
      List.of(
          DataSettings.SAMPLES,
          DataSettings.PIXEL_ORDER,
          DataSettings.HEADER,
          DataSettings.DECIMAL,
          DataSettings.ENCODING,
          DataSettings.WEIGHT_COLUMN,
          DataSettings.WEIGHT_IDENTITY);

  private final Plugins plugins;
  private final Monitor monitor;
  private final NamedSets sets;

  private DataLoader(Plugins plugins, Monitor monitor, NamedSets sets) {
    this.sets = sets;
    this.plugins = plugins;
    this.monitor = monitor;
  }

  /** A silent loader with the installed formats. */
  public static DataLoader create() {
    return create(Plugins.installed(), Monitor.SILENT);
  }

  public static DataLoader create(Plugins plugins, Monitor monitor) {
    return new DataLoader(plugins, monitor, NamedSets.from(System.getenv()));
  }

  /** This loader, with named sets found here instead of where the environment says. */
  public DataLoader withNamedSets(NamedSets others) {
    return new DataLoader(plugins, monitor, others);
  }

  /** The settings of {@link DataSettings} and those of the formats. */
  public List<Setting<?>> knownSettings() {
    return Stream.concat(
            DataSettings.all().stream(),
            plugins.all(DataFormat.class).stream().flatMap(format -> format.settings().stream()))
        .toList();
  }

  /**
   * Loads training data and fits their preprocessing. Of the keys outside {@code data.}, only
   * {@link TrainingSettings#VISIBLE} is read.
   */
  public TrainingData forTraining(Settings settings) {
    Input input = open(settings, true);
    Settings given = input.settings();
    boolean second =
        given.has(DataSettings.VALIDATION) || given.has(DataSettings.VALIDATION_VARIABLE);
    if (Stream.of(
                second,
                given.has(DataSettings.VALIDATION_FRACTION),
                given.has(DataSettings.VALIDATION_EVERY))
            .filter(set -> set)
            .count()
        > 1) {
      throw new BadInputException(
          "Validation rows come from one place; keep one of --validation, --validation-fraction and"
              + " --validation-every.");
    }
    return withinHeap(
        input,
        () -> {
          Loading loading = new Loading(plugins, monitor);
          Loading.Fitted fitted = loading.fit(input);
          Optional<Loaded> validation =
              second
                  ? Optional.of(
                      loading.follow(
                          validationInput(input), fitted.training().recipe(), fitted.type(), false))
                  : fitted.heldOut();
          Settings resolved =
              Locations.absolute(given.filter(DataLoader::isDataKey).resolve(knownSettings()));
          return new TrainingData(new Data(fitted.training()), validation.map(Data::new), resolved);
        });
  }

  private Input validationInput(Input training) {
    Settings given = training.settings();
    Settings settings =
        given
            .filter(
                key -> SHARED_WITH_VALIDATION.stream().anyMatch(shared -> shared.key().equals(key)))
            .with(
                DataSettings.PATH,
                given.find(DataSettings.VALIDATION).orElse(given.get(DataSettings.PATH)));
    return open(
        given
            .find(DataSettings.VALIDATION_VARIABLE)
            .map(name -> settings.with(DataSettings.VARIABLE, name))
            .orElse(settings),
        false);
  }

  /** Loads later data as the model's training data were prepared. Missing cells are refused. */
  public Data forModel(Model model, Settings settings) {
    return follow(model, settings, false);
  }

  /**
   * As {@link #forModel}, but a missing cell is NaN in all its units, and rows keep the file's
   * order.
   */
  public Data forModelWithMissing(Model model, Settings settings) {
    return follow(model, settings, true);
  }

  /**
   * Describes a file as it is. Text columns, missing cells and several variables are no fault here.
   */
  public DataSummary inspect(Settings settings) {
    Input input = open(settings, false);
    return withinHeap(input, () -> new DataSummary(Survey.of(input, monitor)));
  }

  private Data follow(Model model, Settings settings, boolean missingAllowed) {
    Recipe recipe = Preprocessing.of(model).recipe();
    Input input = open(settings.filter(DataLoader::isDataKey), false);
    return withinHeap(
        input,
        () ->
            new Data(
                new Loading(plugins, monitor)
                    .follow(input, recipe, model.bottom().visible().type(), missingAllowed)));
  }

  private Input open(Settings settings, boolean training) {
    settings.filter(DataLoader::isDataKey).requireKnown(knownSettings());
    settings.resolve(knownSettings());
    if (!settings.has(DataSettings.PATH)) {
      throw new BadInputException("No data are given; add --data with a file or a named set.");
    }
    return sets.open(settings, training, plugins);
  }

  private static boolean isDataKey(String key) {
    return key.startsWith("data.");
  }

  /** All that the load allocated is garbage once it is abandoned, so the error is safe to catch. */
  private static <T> T withinHeap(Input input, Supplier<T> load) {
    try {
      return load.get();
    } catch (OutOfMemoryError e) {
      throw Limits.tooLarge(input.file().toString());
    }
  }
}
