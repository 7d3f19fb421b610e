package io.leancd.datasets.internal.write;

import io.leancd.api.BadInputException;
import io.leancd.datasets.internal.Frame;
import io.leancd.datasets.internal.load.Recipe;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Optional;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/**
 * Rows as pictures in a square grid, from black at the training data's lowest cell to white at
 * their highest.
 */
final class PngOutput {
  private static final long MOST_PIXELS = 1 << 25;
  private static final int WHITE = 255;

  private PngOutput() {}

  static void write(Sheet sheet, OutputStream out) throws IOException {
    Recipe recipe =
        sheet
            .decoding()
            .filter(known -> known.categorical() == null)
            .orElseThrow(PngOutput::notPictures);
    int side = (int) Math.sqrt(recipe.width());
    Frame shape =
        recipe
            .imageShape()
            .or(
                () ->
                    side * side == recipe.width()
                        ? Optional.of(new Frame(side, side, 1))
                        : Optional.empty())
            .orElseThrow(PngOutput::notPictures);
    int across = Math.max(1, (int) Math.ceil(Math.sqrt(sheet.rows())));
    long width = across * (shape.width() + 1L) + 1;
    long height = (sheet.rows() + across - 1L) / across * (shape.height() + 1L) + 1;
    if (width * height > MOST_PIXELS) {
      throw new BadInputException(
          "A sheet of %d pictures would exceed %d pixels; write fewer, or a .npy file."
              .formatted(sheet.rows(), MOST_PIXELS));
    }
    Optional<Recipe.Profile> range =
        Optional.ofNullable(recipe.profile()).filter(seen -> seen.max() > seen.min());
    double black = range.map(Recipe.Profile::min).orElse(0.0);
    double span = range.map(Recipe.Profile::max).orElse(1.0) - black;
    BufferedImage image =
        new BufferedImage(
            (int) width,
            (int) height,
            shape.channels() == 1 ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_3BYTE_BGR);
    sheet
        .source()
        .feed(
            (row, cells, known) -> {
              int[] levels =
                  Arrays.stream(cells)
                      .mapToInt(
                          cell ->
                              (int)
                                  Math.round(
                                      WHITE * Math.max(0, Math.min(1, (cell - black) / span))))
                      .toArray();
              image
                  .getRaster()
                  .setPixels(
                      1 + row % across * (shape.width() + 1),
                      1 + row / across * (shape.height() + 1),
                      shape.width(),
                      shape.height(),
                      levels);
            });
    try (ImageOutputStream png = new MemoryCacheImageOutputStream(out)) {
      ImageIO.write(image, "png", png);
    }
  }

  private static BadInputException notPictures() {
    return new BadInputException(
        "These rows are not pictures; write a .csv or .npy file, or train with"
            + " `data.image=HEIGHTxWIDTH`.");
  }
}
