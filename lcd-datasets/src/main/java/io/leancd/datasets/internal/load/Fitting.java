package io.leancd.datasets.internal.load;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Setting;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Frame;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.internal.table.TableColumn;
import io.leancd.datasets.spi.Layout;
import java.util.List;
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

      Loaded training = Loaded.of(source, split.training(), recipe, type, false, monitor);
      training.announce(split.validation().length, monitor);
      return new Fitted(
          training,
          Optional.of(split.validation())
              .filter(rows -> rows.length > 0)
              .map(rows -> Loaded.of(source, rows, recipe, type, false, monitor)),
          type);
    }

    Fitted describedBy(Recipe recipe) {
      return new Fitted(
          training.describedBy(recipe), heldOut.map(rows -> rows.describedBy(recipe)), type);
    }
  }

  /** The parts of a recipe that depend on the type of the units. */
  private record Codings(
      Optional<Frame> image,
      @Nullable NumericCoding numeric,
      @Nullable CategoricalCoding categorical,
      Recipe.@Nullable Profile profile) {}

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

    Advice.onColumnsSetAside(table, monitor);
    Source source = Source.of(table, Optional.empty(), plugins, monitor);
    Optional<List<TableColumn>> kinds = Optional.empty();
    if (type == CellKind.TABLE) {
      TableFit fit = new TableFit(source, monitor);
      Map<Integer, Character> aside = fit.setAside();
      if (!aside.isEmpty()) {
        Columns fewer = table.columns().with(aside);
        source =
            Source.of(
                input.read(
                    Monitor.SILENT, reader -> Table.read(input, reader, fewer, type, monitor)),
                Optional.empty(),
                plugins,
                Monitor.SILENT);
        fit = new TableFit(source, monitor);
      }
      kinds = Optional.of(fit.fit());
    }
    return fit(source, kinds, type, monitor);
  }

  private static Fitted fit(
      Source source, Optional<List<TableColumn>> kinds, CellKind type, Monitor monitor) {
    Table table = source.table();
    Advice.onTotals(table, monitor);
    Settings settings = table.input().settings();
    IntToDoubleFunction weights = Hints.asFirstRelease(settings) ? row -> 1 : source::weight;
    RowChoice.Split split = source.choice().split(source.rows(), weights);
    // Rows held out from this file count towards the alphabets, so that each can be scored.
    Codings codings =
        kinds
            .map(Fitting::ofTable)
            .orElseGet(
                () ->
                    table.isCategorical()
                        ? fitCategories(table, source.rows(), monitor)
                        : fitNumbers(table, split.training(), weights, type, monitor));
    return Fitted.of(
        source, split, recipe(source, split.training(), codings, kinds, monitor), type, monitor);
  }

  private static CellKind type(Settings settings, Layout layout) {
    boolean categories =
        Table.hasSequences(layout)
            || settings.has(DataKeys.ALPHABET)
            || (Table.hasGenotypes(layout) && !NumericFit.scales(settings));
    return CellKind.askedBy(settings)
        .filter(asked -> asked != CellKind.TABLE || !Table.hasSequences(layout))
        .orElse(categories ? CellKind.CATEGORIES : CellKind.PROBABILITIES);
  }

  /** Refuses steps that these units cannot take. */
  static void refuseMisfits(Settings settings, CellKind type) {
    boolean standardize = settings.find(DataKeys.STANDARDIZE).orElse(false);
    for (Setting<?> setting : TableFit.SETTINGS) {
      if (settings.has(setting) && type != CellKind.TABLE) {
        throw new BadInputException(
            "`%s` is for columns of mixed kinds; use `visible=table`, or leave it out."
                .formatted(setting));
      }
    }
    if (type.hasStates()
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

  private static Codings ofTable(List<TableColumn> columns) {
    return new Codings(
        Optional.empty(),
        null,
        new CategoricalCoding(
            columns.stream().map(TableColumn::states).toList(), CategoricalCoding.TABLE),
        null);
  }

  private static Codings fitCategories(Table table, int[] rows, Monitor monitor) {
    CategoricalCoding coding = CategoricalFit.fit(table, rows);
    CategoryAdvice.onStrangers(table, coding, false, monitor);
    CategoryAdvice.onLookalikes(table, coding, monitor);
    CategoryAdvice.onIds(table, monitor);
    return new Codings(Optional.empty(), null, coding, null);
  }

  private static Codings fitNumbers(
      Table table, int[] rows, IntToDoubleFunction weights, CellKind type, Monitor monitor) {
    Settings settings = table.input().settings();
    ColumnStats stats = ColumnStats.of(table, rows);
    for (int column = 0; column < stats.width(); column++) {
      if (stats.known(column) == 0) {
        throw table.badCell(rows[0], column, CategoricalFit.ALL_MISSING);
      }
    }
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
    return new Codings(image, coding, null, Recipe.Profile.of(stats));
  }

  private static Recipe recipe(
      Source source,
      int[] rows,
      Codings codings,
      Optional<List<TableColumn>> kinds,
      Monitor monitor) {
    Table table = source.table();
    Optional<Target> target = source.target().map(labels -> Target.fit(source, labels, monitor));
    Map<String, Object> dialect =
        table.layout().decided().filter(key -> !key.equals(DataKeys.IMAGE.key())).asMap();
    int[] weights = table.find(DataKeys.WEIGHT_COLUMN);
    return new Recipe(
        kinds.isPresent() || target.isPresent() ? Recipe.VERSION : 1,
        SiteNumbers.names(table),
        table.columns().roles(),
        dialect,
        codings.image.map(Frame::toString).orElse(null),
        codings.numeric,
        codings.categorical,
        codings.profile,
        weights.length == 0 || Hints.asFirstRelease(table.input().settings()) ? null : weights[0],
        kinds.orElse(null),
        target.orElse(null),
        GapPatterns.of(source, rows).orElse(null));
  }
}
