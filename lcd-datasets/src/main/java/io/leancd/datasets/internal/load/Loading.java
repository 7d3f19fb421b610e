package io.leancd.datasets.internal.load;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.Units;
import io.leancd.api.spi.Plugins;
import io.leancd.datasets.DataSettings;
import io.leancd.datasets.ImageShape;
import io.leancd.datasets.spi.Layout;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The two ways to load a file: fitting a recipe to it, and following one. */
public final class Loading {
  /** What a training file gives. */
  public record Fitted(Loaded training, Optional<Loaded> heldOut, Units.Type type) {}

  private final Plugins plugins;
  private final Monitor monitor;

  public Loading(Plugins plugins, Monitor monitor) {
    this.plugins = plugins;
    this.monitor = monitor;
  }

  public Fitted fit(Input input) {
    Settings settings = input.settings();
    Optional<String> visible = settings.find(TrainingSettings.VISIBLE);
    Table table =
        input.read(
            monitor,
            reader -> {
              Layout layout = reader.layout();
              boolean categorical =
                  visible
                      .map("categorical"::equals)
                      .orElse(Table.hasSequences(layout) || settings.has(DataSettings.ALPHABET));
              Columns columns =
                  Images.upright(
                      input,
                      layout,
                      Columns.choose(input.file(), layout, settings),
                      Optional.empty());
              return Table.read(input, reader, columns, categorical, monitor);
            });
    Units.Type type =
        table.isCategorical()
            ? Units.Type.CATEGORICAL
            : Units.Type.valueOf(visible.orElse("binary").toUpperCase(Locale.ROOT));
    refuseMisfits(settings, type);
    Advice.onTotals(table, monitor);
    Source source = Source.of(table, plugins, monitor);
    RowChoice.Split split = source.choice().split(source.rows());
    // Rows held out from this file count towards the alphabets, so that each can be scored.
    Recipe recipe =
        table.isCategorical()
            ? fitCategories(table, source.rows())
            : fitNumbers(table, split.training(), type);
    CellCheck check = new CellCheck(type, false);
    Loaded training = Loaded.of(source, split.training(), recipe, check, monitor);
    training.announce(split.validation().length, monitor);
    return new Fitted(
        training,
        Optional.of(split.validation())
            .filter(rows -> rows.length > 0)
            .map(rows -> Loaded.of(source, rows, recipe, check, monitor)),
        type);
  }

  private static void refuseMisfits(Settings settings, Units.Type type) {
    boolean standardize = settings.find(DataSettings.STANDARDIZE).orElse(false);
    if (type == Units.Type.CATEGORICAL
        && (NumericFit.scales(settings) || settings.get(DataSettings.FLIP) || standardize)) {
      throw new BadInputException(
          "Categories are not scaled, binarised, flipped or standardised; leave those options"
              + " out.");
    }
    if (type == Units.Type.BINARY && standardize) {
      throw new BadInputException(
          "Binary units cannot take standardised cells; add --visible gaussian, or use --scale.");
    }
    if (type != Units.Type.CATEGORICAL && settings.has(DataSettings.ALPHABET)) {
      throw new BadInputException(
          "Only categorical units have an alphabet; leave out --alphabet, or use --visible"
              + " categorical.");
    }
  }

  private Recipe fitCategories(Table table, int[] rows) {
    CategoricalCoding coding = CategoricalFit.fit(table, rows);
    Advice.onUnknownLetters(table, coding, false, monitor);
    return recipe(table, Optional.empty(), null, coding, null);
  }

  private Recipe fitNumbers(Table table, int[] rows, Units.Type type) {
    Settings settings = table.input().settings();
    ColumnStats stats = ColumnStats.of(table, rows);
    Optional<ImageShape> image = Images.of(table, stats, monitor);
    if (image.isEmpty()) {
      Advice.onLabels(table, stats, monitor);
    }
    NumericCoding coding =
        NumericFit.fit(table.input().file(), stats, settings, image.isPresent(), type);
    Advice.onBinarising(table, rows, stats, coding, image.isPresent(), monitor);
    if (settings.find(DataSettings.STANDARDIZE).orElse(type == Units.Type.GAUSSIAN)) {
      coding = NumericFit.standardise(coding, table, rows);
    }
    return recipe(table, image, coding, null, Recipe.Profile.of(stats));
  }

  private static Recipe recipe(
      Table table,
      Optional<ImageShape> image,
      @Nullable NumericCoding numeric,
      @Nullable CategoricalCoding categorical,
      Recipe.@Nullable Profile profile) {
    Map<String, Object> dialect =
        table.layout().decided().filter(key -> !key.equals(DataSettings.IMAGE.key())).asMap();
    return new Recipe(
        Recipe.VERSION,
        table.columns().names(),
        table.columns().roles(),
        dialect,
        image.map(ImageShape::toString).orElse(null),
        numeric,
        categorical,
        profile);
  }

  /**
   * Loads later data. With missing cells allowed, the rows keep the file's order, in which they are
   * written back.
   */
  public Loaded follow(Input given, Recipe stored, Units.Type type, boolean missingAllowed) {
    Input input = given.with(hints(stored, type).overriddenBy(given.settings()));
    refuseMisfits(input.settings(), type);
    Table table =
        input.read(
            monitor,
            reader -> {
              Columns columns =
                  ColumnMatch.match(input, reader.layout(), stored.columns(), monitor);
              return Table.read(
                  input,
                  reader,
                  Images.upright(input, reader.layout(), columns, stored.imageShape()),
                  type == Units.Type.CATEGORICAL,
                  monitor);
            });
    Source source = Source.of(table, plugins, monitor);
    int[] rows = missingAllowed ? Arrays.stream(source.rows()).sorted().toArray() : source.rows();
    CategoricalCoding categorical = stored.categorical();
    if (categorical != null) {
      Advice.onUnknownLetters(table, categorical, missingAllowed, monitor);
    }
    Recipe recipe = categorical != null ? stored : adapt(table, rows, stored, type);
    Loaded loaded = Loaded.of(source, rows, recipe, new CellCheck(type, missingAllowed), monitor);
    loaded.announce(0, monitor);
    return loaded;
  }

  /** What a file cannot say for itself, as a sparse one cannot say how wide it is. */
  private static Settings hints(Recipe recipe, Units.Type type) {
    Settings dialect = Settings.of(recipe.dialect());
    return Settings.defaults()
        .with(DataSettings.WIDTH, recipe.width())
        .with(TrainingSettings.VISIBLE, type.name().toLowerCase(Locale.ROOT))
        .overriddenBy(
            dialect.filter(
                key ->
                    key.equals(DataSettings.WIDTH.key())
                        || key.equals(DataSettings.FIRST_INDEX.key())));
  }

  /** The stored steps, unless the settings say that they are done already or ask for others. */
  private Recipe adapt(Table table, int[] rows, Recipe stored, Units.Type type) {
    Settings settings = table.input().settings();
    if (settings.find(DataSettings.PREPROCESSED).orElse(false)) {
      return stored.withNumeric(NumericCoding.identity(), null);
    }
    NumericCoding old = Objects.requireNonNull(stored.numeric());
    ColumnStats stats = ColumnStats.of(table, rows);
    boolean rescales =
        NumericFit.scales(settings) && (!old.scales() || settings.has(DataSettings.RANGE));
    NumericCoding scaling =
        !rescales
            ? old
            : NumericFit.fit(
                table.input().file(),
                stats,
                settings,
                stored.image() != null || Images.of(table, stats, monitor).isPresent(),
                type);
    NumericCoding coding =
        new NumericCoding(
            scaling.low(),
            scaling.high(),
            scaling.clamp(),
            settings.has(DataSettings.BINARIZE)
                ? settings.get(DataSettings.BINARIZE)
                : old.binarize(),
            settings.has(DataSettings.SEED) || !old.scales()
                ? settings.get(DataSettings.SEED)
                : old.seed(),
            settings.has(DataSettings.FLIP) ? settings.get(DataSettings.FLIP) : old.flip(),
            old.mean(),
            old.deviation());
    if (settings.find(DataSettings.STANDARDIZE).orElse(false) && old.mean().length == 0) {
      coding = NumericFit.standardise(coding, table, rows);
    }
    if (!coding.steps().equals(old.steps()) && !stored.steps().isEmpty()) {
      monitor.warning(
          "The options replace the model's own preprocessing (%s).".formatted(stored.steps()));
    }
    Recipe recipe = stored.withNumeric(coding, stored.profile());
    Likeness.check(table.input(), stats, recipe, !rescales && !stored.steps().isEmpty(), monitor);
    return recipe;
  }
}
