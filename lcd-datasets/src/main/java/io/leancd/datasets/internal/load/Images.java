package io.leancd.datasets.internal.load;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Frame;
import io.leancd.datasets.spi.Layout;
import java.util.Optional;

/** Decides whether rows are pictures, and of which shape. */
final class Images {
  private static final int LEAST_SIDE = 8;
  private static final int LEAST_WHITE = 15;
  private static final int MOST_WHITE = 255;

  private Images() {}

  static Optional<Frame> square(int cells) {
    int side = (int) Math.sqrt(cells);
    return side >= LEAST_SIDE && side * side == cells
        ? Optional.of(new Frame(side, side, 1))
        : Optional.empty();
  }

  /** The shape that the settings give, else the file's, as long as no pixel was dropped. */
  static Optional<Frame> stated(Input input, Layout layout, int width) {
    Optional<String> given = input.settings().find(DataKeys.IMAGE);
    Optional<Frame> shape =
        given
            .or(() -> layout.decided().find(DataKeys.IMAGE))
            .filter(text -> !text.equals("none"))
            .map(Frame::parse);
    if (given.isPresent() && shape.isPresent() && shape.get().cells() != width) {
      throw new BadInputException(
          "An image of %s has %d cells, but %s has %d to model; correct `data.image`, or set columns aside with `data.label` or `data.drop`."
              .formatted(shape.get(), shape.get().cells(), input.file(), width));
    }
    return shape.filter(image -> image.cells() == width);
  }

  /** The stated shape; else a square if the cells are grey levels, or were said to be pixels. */
  static Optional<Frame> of(Table table, ColumnStats stats, Monitor monitor) {
    Settings settings = table.input().settings();
    Optional<Frame> stated = stated(table.input(), table.layout(), table.width());
    boolean grey =
        stats.isWhole()
            && stats.min() >= 0
            && stats.max() >= LEAST_WHITE
            && stats.max() <= MOST_WHITE;
    if (stated.isPresent()
        || settings.has(DataKeys.IMAGE)
        || !(grey || settings.has(DataKeys.PIXEL_ORDER))) {
      return stated;
    }
    Optional<Frame> guess = square(table.width());
    guess.ifPresent(
        shape ->
            monitor.note(
                "%s: the rows are taken as %s images (`data.image=none` says that they are not)."
                    .formatted(table.input().file(), shape)));
    return guess;
  }

  /** The columns in the order in which a model sees pixels: row by row. */
  static Columns upright(Input input, Layout layout, Columns columns, Optional<Frame> known) {
    if (input.settings().find(DataKeys.PIXEL_ORDER).filter("columns"::equals).isEmpty()) {
      return columns;
    }
    int width = columns.modelled().length;
    if (columns.areNamed()) {
      throw new BadInputException(
          "%s names its columns, so they cannot be reordered; leave out `data.pixel-order`."
              .formatted(input.file()));
    }
    return columns.upright(
        stated(input, layout, width)
            .or(() -> known)
            .or(() -> square(width))
            .orElseThrow(
                () ->
                    new BadInputException(
                        "`data.pixel-order` needs the shape of the %d pixels; add `data.image=HEIGHTxWIDTH`."
                            .formatted(width))));
  }
}
