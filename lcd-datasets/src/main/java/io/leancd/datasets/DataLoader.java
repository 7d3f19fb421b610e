package io.leancd.datasets;

import com.google.common.primitives.Booleans;
import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.Plugins;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Limits;
import io.leancd.datasets.internal.load.CellKind;
import io.leancd.datasets.internal.load.Fitting;
import io.leancd.datasets.internal.load.Input;
import io.leancd.datasets.internal.load.Loaded;
import io.leancd.datasets.internal.load.Locations;
import io.leancd.datasets.internal.load.Recipe;
import io.leancd.datasets.internal.load.Replay;
import io.leancd.datasets.internal.load.Survey;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.MemoryTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Loads files and named sets as {@link DataSettings} describe them. It tells its monitor which
 * columns it used and whatever it had to guess. Faults are {@link BadInputException}s. Immutable.
 */
public final class DataLoader {
  /** What a validation file has in common with the training file. */
  private static final List<Setting<?>> SHARED_WITH_VALIDATION =
      List.of(
          DataSettings.SAMPLES,
          DataSettings.PIXEL_ORDER,
          DataSettings.HEADER,
          DataSettings.SEPARATOR,
          DataSettings.DECIMAL,
          DataSettings.ENCODING,
          DataSettings.DATE_FORMAT,
          DataSettings.WEIGHT_COLUMN,
          DataSettings.WEIGHT_IDENTITY,
          DataSettings.RULES);

  /** Those of a named set's defaults that are not about reading its file. */
  private static final List<Setting<?>> PREPARING =
      List.of(DataSettings.SHUFFLE, DataSettings.SCALE, DataSettings.BINARIZE, DataSettings.FLIP);

  private static final double HELD_OUT_FOR_TUNING = 0.2;

  private final Plugins plugins;
  private final Monitor monitor;
  private final NamedSets sets;
  private final Map<String, MemoryTable> tables;

  private DataLoader(
      Plugins plugins, Monitor monitor, NamedSets sets, Map<String, MemoryTable> tables) {
    this.tables = tables;
    this.sets = sets;
    this.plugins = plugins;
    this.monitor = monitor;
  }

  /** A silent loader with the installed formats. */
  public static DataLoader create() {
    return create(Plugins.installed(), Monitor.SILENT);
  }

  public static DataLoader create(Plugins plugins, Monitor monitor) {
    return new DataLoader(plugins, monitor, NamedSets.from(System.getenv()), Map.of());
  }

  /** This loader, with named sets found here instead of where the environment says. */
  public DataLoader withNamedSets(NamedSets others) {
    return new DataLoader(plugins, monitor, others, tables);
  }

  /**
   * This loader, for which a name stands for cells in memory wherever a setting takes a file: as
   * data, validation rows, labels or weights. What is loaded may go on reading the table, so do not
   * change it.
   */
  public DataLoader withTable(String name, MemoryTable table) {
    Map<String, MemoryTable> more = new HashMap<>(tables);
    more.put(name, table);
    return new DataLoader(plugins, monitor, sets, Map.copyOf(more));
  }

  /** The settings of {@link DataSettings} and those of the formats. */
  public List<Setting<?>> knownSettings() {
    return Stream.concat(
            DataKeys.all().stream(),
            plugins.all(DataFormat.class).stream().flatMap(format -> format.settings().stream()))
        .toList();
  }

  /**
   * Loads training data and fits their preprocessing. Of the keys outside {@code data.}, only
   * {@link TrainingSettings#VISIBLE} is read.
   */
  public TrainingData forTraining(Settings settings) {
    return forTraining(
        settings,
        open(settings, true),
        input -> Fitting.load(input, plugins, monitor),
        knownSettings(),
        Settings.defaults());
  }

  /**
   * The same for a search, which needs validation rows: unless the settings give some, a fifth is
   * held out.
   */
  public TrainingData forTuning(Settings settings) {
    if (settings.has(DataSettings.VALIDATION) || settings.has(DataSettings.VALIDATION_VARIABLE)) {
      return forTraining(settings);
    }
    Settings usual = Settings.defaults().with(DataSettings.VALIDATION_COPIES, "auto");
    return forTraining(
        (settings.has(DataSettings.VALIDATION_EVERY)
                ? usual
                : usual.with(DataSettings.VALIDATION_FRACTION, HELD_OUT_FOR_TUNING))
            .overriddenBy(settings));
  }

  /** Loads data on which a model is to be trained further, and prepares them as its own were. */
  public TrainingData forTraining(Model start, Settings settings) {
    // Written out, the defaults of these would replace the model's steps.
    List<Setting<?>> defaulted = new ArrayList<>(knownSettings());
    defaulted.removeAll(List.of(DataSettings.BINARIZE, DataSettings.FLIP));
    return forTraining(
        settings,
        open(settings.filter(DataLoader::isDataKey), false),
        replay(start)::loadTraining,
        defaulted,
        only(List.of(DataSettings.PREPROCESSED), settings));
  }

  private TrainingData forTraining(
      Settings settings,
      Input input,
      Function<Input, Fitting.Fitted> load,
      List<Setting<?>> defaulted,
      Settings alsoForValidation) {
    boolean second =
        settings.has(DataSettings.VALIDATION) || settings.has(DataSettings.VALIDATION_VARIABLE);
    if (Booleans.countTrue(
            second,
            settings.has(DataSettings.VALIDATION_FRACTION),
            settings.has(DataSettings.VALIDATION_EVERY))
        > 1) {
      throw new BadInputException(
          "Validation rows come from one place; keep one of `data.validation`,"
              + " `data.validation-fraction` and `data.validation-every`.");
    }
    Optional<Input> validationInput =
        second ? Optional.of(openValidation(settings, alsoForValidation)) : Optional.empty();
    Fitting.Fitted fitted = withinHeap(input, () -> load.apply(input));
    Replay replay = new Replay(fitted.training().recipe(), fitted.type(), plugins, monitor);
    Optional<Loaded> validation =
        validationInput
            .map(file -> withinHeap(file, () -> replay.loadValidation(file)))
            .or(fitted::heldOut);
    Settings inForce =
        settings.filter(DataLoader::isDataKey).overriddenBy(only(PREPARING, input.settings()));
    return new TrainingData(
        new Data(fitted.training()),
        validation.map(Data::new),
        Locations.absolute(inForce.resolve(defaulted), tables.keySet()));
  }

  private Input openValidation(Settings training, Settings more) {
    Settings settings =
        only(SHARED_WITH_VALIDATION, training)
            .overriddenBy(more)
            .with(
                DataSettings.PATH,
                training.find(DataSettings.VALIDATION).orElse(training.get(DataSettings.PATH)));
    return open(
        training
            .find(DataSettings.VALIDATION_VARIABLE)
            .map(name -> settings.with(DataSettings.VARIABLE, name))
            .orElse(settings),
        false);
  }

  private static Settings only(List<Setting<?>> wanted, Settings settings) {
    return settings.filter(key -> wanted.stream().anyMatch(setting -> setting.key().equals(key)));
  }

  /**
   * Loads later data as the model's training data were prepared. A missing cell is NaN in all its
   * units, as is a category that the model never saw.
   */
  public Data forModel(Model model, Settings settings) {
    return follow(model, settings, Replay.Purpose.EACH_ROW);
  }

  /**
   * As {@link #forModel}, for means over the rows. Unless the settings give weights or drop it, the
   * column that weighted the training rows weights these, and rows of weight zero are left out.
   */
  public Data forEvaluation(Model model, Settings settings) {
    return follow(model, settings, Replay.Purpose.MEANS);
  }

  /**
   * As {@link #forModel}, for imputing: a letter outside the alphabet is missing too, and rows keep
   * the file's order.
   */
  public Data forModelWithMissing(Model model, Settings settings) {
    return follow(model, settings, Replay.Purpose.FILLING);
  }

  /**
   * Loads so many of a hidden layer's states or probabilities for each row, as {@code lcd
   * transform} writes them.
   */
  public Data features(int count, Settings settings) {
    return follow(
        new Replay(Recipe.ofFeatures(count), CellKind.NUMBERS, plugins, monitor),
        settings,
        Replay.Purpose.EACH_ROW);
  }

  /**
   * Describes a file as it is. Text columns, missing cells and several variables are no fault here.
   *
   * @return facts in reading order: file, format, variables, variable, rows, columns, used,
   *     text_columns, image, min, max, sum, density and missing. Those that do not apply are
   *     absent.
   */
  public Map<String, Object> inspect(Settings settings) {
    Input input = open(settings, false);
    return withinHeap(input, () -> Survey.of(input, monitor));
  }

  /**
   * Loads a second file as some data were prepared, such as samples that are to be compared with
   * them.
   */
  public Data like(Data first, Settings settings) {
    Units units =
        first.categories().isEmpty()
            ? Units.gaussian(first.columns(), 1)
            : Units.categorical(first.categories());
    return follow(
        new Replay(first.preprocessing().recipe(), CellKind.of(units), plugins, monitor),
        settings,
        Replay.Purpose.EACH_ROW);
  }

  private Replay replay(Model model) {
    return new Replay(
        Preprocessing.of(model).recipe(), CellKind.of(model.bottom().visible()), plugins, monitor);
  }

  private Data follow(Model model, Settings settings, Replay.Purpose purpose) {
    return follow(replay(model), settings, purpose);
  }

  private Data follow(Replay replay, Settings settings, Replay.Purpose purpose) {
    Input input = open(settings.filter(DataLoader::isDataKey), false);
    return new Data(withinHeap(input, () -> replay.load(input, purpose)));
  }

  private Input open(Settings settings, boolean training) {
    settings.filter(DataLoader::isDataKey).requireKnown(knownSettings());
    settings.resolve(knownSettings());
    if (!settings.has(DataSettings.PATH)) {
      throw new BadInputException("No data are given; add `data.path` with a file or a named set.");
    }
    return Input.among(tables, settings.get(DataSettings.PATH), settings)
        .orElseGet(() -> sets.open(settings, training, plugins).beside(tables));
  }

  private static boolean isDataKey(String key) {
    return key.startsWith("data.");
  }

  /** All that the load allocated is garbage once it is abandoned, so the error is safe to catch. */
  private static <T> T withinHeap(Input input, Supplier<T> load) {
    try {
      return load.get();
    } catch (OutOfMemoryError e) {
      throw Limits.tooLarge(input.file().toString(), input.canBeReadInPart());
    }
  }
}
