package io.leancd.datasets.internal.load;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Frame;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.spi.Layout;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Loads a training file, and fits a recipe to it. */
public final class Fitting {
  /** What a training file gives. */
  public record Fitted(Loaded training, Optional<Loaded> heldOut, CellKind type) {
    static Fitted of(
        Source source, RowChoice.Split split, Recipe recipe, CellKind type, Monitor monitor) {
      Advice.onDrawingWeightedRows(source, monitor);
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

    Fitted describedBy(Recipe recipe) {
      return new Fitted(
          training.describedBy(recipe), heldOut.map(rows -> rows.describedBy(recipe)), type);
    }
  }

  private Fitting() {}

  public static Fitted load(Input input, Plugins plugins, Monitor monitor) {
    Settings settings = input.settings();
    Table table =
        input.read(
            monitor,
            reader -> {
              Layout layout = reader.layout();
              CellKind type = type(settings, layout);
              refuseMisfits(settings, type);
              Columns columns =
                  Images.upright(input, layout, ColumnChoice.of(input, layout), Optional.empty());
              return Table.read(input, reader, columns, type, monitor);
            });
    CellKind type = type(settings, table.layout());
    Advice.onTotals(table, monitor);
    Advice.onColumnsSetAside(table, monitor);
    Source source = Source.of(table, plugins, monitor);
    IntToDoubleFunction weights = Hints.asFirstRelease(settings) ? row -> 1 : source::weight;
    RowChoice.Split split = source.choice().split(source.rows(), weights);
    // Rows held out from this file count towards the alphabets, so that each can be scored.
    Recipe recipe =
        table.isCategorical()
            ? fitCategories(table, source.rows(), monitor)
            : fitNumbers(table, split.training(), weights, type, monitor);
    return Fitted.of(source, split, recipe, type, monitor);
  }

  private static CellKind type(Settings settings, Layout layout) {
    boolean categories = Table.hasSequences(layout) || settings.has(DataKeys.ALPHABET);
    return CellKind.askedBy(settings)
        .orElse(categories ? CellKind.CATEGORIES : CellKind.PROBABILITIES);
  }

  /** Refuses steps that these units cannot take. */
  static void refuseMisfits(Settings settings, CellKind type) {
    boolean standardize = settings.find(DataKeys.STANDARDIZE).orElse(false);
    if (type == CellKind.CATEGORIES
        && (NumericFit.scales(settings) || settings.get(DataKeys.FLIP) || standardize)) {
      throw new BadInputException(
          "Categories are not scaled, binarised, flipped or standardised; leave those options"
              + " out.");
    }
    if (type == CellKind.PROBABILITIES && standardize) {
      throw new BadInputException(
          "Binary units cannot take standardised cells; add `visible=gaussian`, or use"
              + " `data.scale=true`.");
    }
    if (type != CellKind.CATEGORIES && settings.has(DataKeys.ALPHABET)) {
      throw new BadInputException(
          "Only categorical units have an alphabet; leave out `data.alphabet`, or use"
              + " `visible=categorical`.");
    }
  }

  private static Recipe fitCategories(Table table, int[] rows, Monitor monitor) {
    CategoricalCoding coding = CategoricalFit.fit(table, rows);
    CategoryAdvice.onStrangers(table, coding, false, monitor);
    CategoryAdvice.onLookalikes(table, coding, monitor);
    CategoryAdvice.onIds(table, monitor);
    return recipe(table, Optional.empty(), null, coding, null);
  }

  private static Recipe fitNumbers(
      Table table, int[] rows, IntToDoubleFunction weights, CellKind type, Monitor monitor) {
    Settings settings = table.input().settings();
    ColumnStats stats = ColumnStats.of(table, rows);
    Ratings.check(table, stats, monitor);
    table.warnOfLostDigits(stats);
    Optional<Frame> image = Images.of(table, stats, monitor);
    if (image.isEmpty()) {
      Advice.onLabels(table, stats, monitor);
    }
    NumericCoding coding =
        NumericFit.fit(table.input().file(), stats, settings, image.isPresent(), type);
    Advice.onBinarising(table, rows, stats, coding, image.isPresent(), monitor);
    if (settings.find(DataKeys.STANDARDIZE).orElse(type == CellKind.NUMBERS)) {
      coding = NumericFit.standardise(coding, table, rows, weights);
    }
    if (type == CellKind.NUMBERS && !Hints.asFirstRelease(settings)) {
      coding = coding.withConstants(NumericFit.constants(coding, stats));
    }
    return recipe(table, image, coding, null, Recipe.Profile.of(stats));
  }

  private static Recipe recipe(
      Table table,
      Optional<Frame> image,
      @Nullable NumericCoding numeric,
      @Nullable CategoricalCoding categorical,
      Recipe.@Nullable Profile profile) {
    Map<String, Object> dialect =
        table.layout().decided().filter(key -> !key.equals(DataKeys.IMAGE.key())).asMap();
    int[] weights = table.find(DataKeys.WEIGHT_COLUMN);
    return new Recipe(
        Recipe.VERSION,
        table.columns().names(),
        table.columns().roles(),
        dialect,
        image.map(Frame::toString).orElse(null),
        numeric,
        categorical,
        profile,
        weights.length == 0 || Hints.asFirstRelease(table.input().settings()) ? null : weights[0]);
  }
}
