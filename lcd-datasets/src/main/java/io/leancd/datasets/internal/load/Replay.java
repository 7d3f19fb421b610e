package io.leancd.datasets.internal.load;

import com.google.common.primitives.Ints;
import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.api.spi.Plugins;
import io.leancd.datasets.internal.Alphabets;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.spi.Layout;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Loads later data by a model's stored recipe. */
public record Replay(Recipe stored, CellKind type, Plugins plugins, Monitor monitor) {
  public Replay {
    type = stored.table() == null ? type : CellKind.TABLE;
  }

  /** What the rows are for. */
  public enum Purpose {
    /** A result for each row. */
    EACH_ROW,
    /**
     * Foreign letters are missing, and the rows keep the file's order, in which they are written
     * back.
     */
    FILLING,
    /** Means over the rows, which are weighted as the training rows were. */
    MEANS
  }

  /** A validation file need not have the column of weights that its settings name. */
  public Loaded loadValidation(Input input) {
    Settings settings = input.settings();
    boolean isFoundByName =
        stored.weights() != null
            && settings.find(DataKeys.WEIGHT_COLUMN).filter(stored.names()::contains).isPresent();
    return load(
        isFoundByName
            ? input.with(settings.filter(key -> !key.equals(DataKeys.WEIGHT_COLUMN.key())))
            : input,
        Purpose.MEANS);
  }

  public Loaded load(Input given, Purpose purpose) {
    boolean toBeFilled = purpose == Purpose.FILLING;
    Source source = read(given, purpose);
    int[] rows = toBeFilled ? Arrays.stream(source.rows()).sorted().toArray() : source.rows();
    Loaded loaded =
        Loaded.of(
            source, rows, recipeFor(source.table(), rows, toBeFilled), type, toBeFilled, monitor);
    loaded.announce(0, monitor);
    return loaded;
  }

  /**
   * Loads rows on which the model is to be trained further, and holds some out if the settings ask.
   */
  public Fitting.Fitted loadTraining(Input given) {
    Source source = read(given, Purpose.MEANS);
    Recipe adapted = recipeFor(source.table(), source.rows(), false);
    RowChoice.Split split = source.choice().split(source.rows(), source::weight);
    return Fitting.Fitted.of(source, split, adapted, type, monitor)
        .describedBy(carriedOn(adapted, source.table(), split.training()));
  }

  /** The recipe for the later data of a model that is trained further on these rows. */
  private Recipe carriedOn(Recipe adapted, Table table, int[] rows) {
    Settings settings = table.input().settings();
    NumericCoding coding = adapted.numeric();
    if (coding == null || settings.find(DataKeys.PREPROCESSED).orElse(false)) {
      return stored;
    }
    NumericCoding own = Objects.requireNonNull(stored.numeric());
    boolean bitsForSpins = stored.readsSpins() && !adapted.readsSpins();
    boolean inOtherUnits =
        !coding.steps().equals((bitsForSpins ? own.fromBits() : own).steps())
            || settings.has(DataKeys.RANGE)
            || settings.has(DataKeys.PREPROCESSED);
    return inOtherUnits
        ? adapted.withNumeric(coding, Recipe.Profile.of(ColumnStats.of(table, rows)))
        : stored;
  }

  private Source read(Input given, Purpose purpose) {
    Input input = given.with(hints().overriddenBy(given.settings()));
    Fitting.refuseMisfits(input.settings(), type);
    Table table =
        input.read(
            monitor,
            reader -> {
              Layout layout = reader.layout();
              Columns columns = ColumnMatch.match(input, layout, stored.columns(), monitor);
              refuseRowAsHeader(input, columns);
              return Table.read(
                  purpose == Purpose.MEANS ? weighedAsInTraining(input, layout, columns) : input,
                  reader,
                  Images.upright(input, layout, columns, stored.imageShape()),
                  type,
                  monitor);
            });
    return Source.of(table, Optional.of(stored), plugins, monitor);
  }

  private Recipe recipeFor(Table table, int[] rows, boolean toBeFilled) {
    CategoricalCoding categorical = stored.categorical();
    if (categorical != null) {
      if (stored.table() == null) {
        CategoryAdvice.onStrangers(table, categorical, toBeFilled, monitor);
      }
      return stored;
    }
    ColumnStats stats = ColumnStats.of(table, rows);
    Recipe spelled = asSpelledIn(table, stats);
    if (stored.readsSpins() && !spelled.readsSpins()) {
      monitor.note(
          "%s: the model is of spins, so 0 is read as -1.".formatted(table.input().file()));
    }
    return new Replay(spelled, type, plugins, monitor).adapt(table, rows, stats);
  }

  /** What a file cannot say for itself, as a sparse one cannot say how wide it is. */
  private Settings hints() {
    Settings dialect = Settings.of(stored.dialect());
    Settings hints =
        Settings.defaults()
            .with(Hints.FOR_MODEL, true)
            .with(DataKeys.WIDTH, dialect.find(DataKeys.WIDTH).orElse(stored.width()))
            .with(TrainingSettings.VISIBLE, type.visible())
            .with(Hints.NAMES, stored.columns().modelledNames());
    CategoricalCoding coding = stored.categorical();
    if (coding != null) {
      hints =
          hints.with(
              Hints.LETTERS,
              Alphabets.letters(
                  coding.alphabets().stream().flatMap(List::stream).distinct().toList()));
    }
    if (dialect.has(DataKeys.CALLS)) {
      hints = hints.with(Hints.CALLS, dialect.get(DataKeys.CALLS));
    }
    Optional<Integer> firstIndex = dialect.find(DataKeys.FIRST_INDEX);
    return firstIndex.isPresent() ? hints.with(Hints.FIRST_INDEX, firstIndex.get()) : hints;
  }

  /** The input, told of the training file's column of weights if it has that and no others. */
  private Input weighedAsInTraining(Input input, Layout layout, Columns columns) {
    Settings settings = input.settings();
    Integer trained = stored.weights();
    if (trained == null
        || settings.has(DataKeys.WEIGHT_COLUMN)
        || settings.has(DataKeys.WEIGHT_FILE)) {
      return input;
    }
    int column = ColumnMatch.place(stored.columns(), trained, columns);
    if (column < 0) {
      String alike =
          "%s lacks the training file's column of weights, %s, so its rows count alike"
              .formatted(input.file(), Columns.describe(stored.names(), trained));
      if (columns.withRole(Columns.UNUSED).length > 0) {
        monitor.warning(
            "weights-column",
            alike + "; if an unused column holds weights, name and place it as there.");
      } else {
        monitor.note(alike + ".");
      }
      return input;
    }
    if (columns.roles().charAt(column) != Columns.UNUSED
        || Ints.contains(ColumnChoice.find(input, layout, DataKeys.DROP), column)) {
      return input;
    }
    monitor.note(
        "%s: rows are weighted by column %s, as in training."
            .formatted(input.file(), Columns.describe(layout.names(), column)));
    // A range, since a bare number could be a name.
    return input.with(settings.with(DataKeys.WEIGHT_COLUMN, (column + 1) + "-" + (column + 1)));
  }

  /**
   * In a few rows of words, the first can pass for a header; the model's alphabets show that it is
   * not.
   */
  private void refuseRowAsHeader(Input input, Columns columns) {
    CategoricalCoding coding = stored.categorical();
    int[] modelled = columns.modelled();
    if (coding != null
        && columns.areNamed()
        && !input.settings().has(DataKeys.HEADER)
        && !columns.modelledNames().equals(stored.columns().modelledNames())
        && IntStream.range(0, modelled.length)
            .allMatch(i -> coding.state(i, columns.names().get(modelled[i])) >= 0)) {
      throw new BadInputException(
          "The first line of %s could be names or a row of the model's categories; add `data.header=false` if it is a row, or else `data.header=true`."
              .formatted(input.file()));
    }
  }

  /** The stored steps, unless the settings say that they are done already or ask for others. */
  private Recipe adapt(Table table, int[] rows, ColumnStats stats) {
    Settings settings = table.input().settings();
    NumericCoding old = Objects.requireNonNull(stored.numeric());
    if (settings.find(DataKeys.PREPROCESSED).orElse(false)) {
      if (old.keepsPattern()) {
        Likeness.check(table.input(), stats, stored, false, monitor);
      }
      return stored.withNumeric(NumericCoding.identity(), null);
    }
    boolean rescales =
        NumericFit.scales(settings) && (!old.scales() || settings.has(DataKeys.RANGE));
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
            settings.has(DataKeys.BINARIZE) ? settings.get(DataKeys.BINARIZE) : old.binarize(),
            settings.has(DataKeys.SEED) || !old.scales() ? settings.get(DataKeys.SEED) : old.seed(),
            settings.has(DataKeys.FLIP) ? settings.get(DataKeys.FLIP) : old.flip(),
            old.mean(),
            old.deviation(),
            old.constants());
    if (settings.find(DataKeys.STANDARDIZE).orElse(false) && old.mean().length == 0) {
      coding = NumericFit.standardise(coding, table, rows, row -> 1);
    }
    if (!rescales && stored.image() == null) {
      Likeness.onConstants(table, stats, old.constants(), monitor);
    }
    if (!rescales && !settings.has(DataKeys.PREPROCESSED)) {
      Likeness.onColumnsOutOfRange(table, stats, old, monitor);
    }
    boolean hadSteps = !old.steps().isEmpty();
    if (hadSteps && !coding.steps().equals(old.steps())) {
      monitor.warning(
          "other-preprocessing",
          "The options replace the model's own preprocessing (%s).".formatted(stored.steps()));
    }
    Recipe recipe = stored.withNumeric(coding, stored.profile());
    // Bare binary units refuse any cell outside 0..1 by themselves.
    Likeness.check(
        table.input(), stats, recipe, !rescales && (hadSteps || type == CellKind.NUMBERS), monitor);
    return recipe;
  }

  /** Spins may be spelled 0 and 1. Scaled as a spin, a 0 would be a unit that is half on. */
  private Recipe asSpelledIn(Table table, ColumnStats stats) {
    Settings settings = table.input().settings();
    if (!stored.readsSpins()
        || settings.has(DataKeys.PREPROCESSED)
        || settings.has(DataKeys.RANGE)
        || !stats.isWhole()
        || !stats.hasZeros()) {
      return stored;
    }
    if (!stats.isWithinUnitRange()) {
      throw new BadInputException(
          "%s has 0 among its spins; write -1 for down, and leave a missing cell empty, or add `data.preprocessed=false` if 0 is a spin's mean."
              .formatted(table.input().file()));
    }
    return stored.withNumeric(
        Objects.requireNonNull(stored.numeric()).fromBits(), Recipe.Profile.of(stats));
  }
}
