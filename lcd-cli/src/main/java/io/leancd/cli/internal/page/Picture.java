package io.leancd.cli.internal.page;

import io.leancd.datasets.ImageShape;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Numbers as pixels. */
public final class Picture {
  /** The colour of one pixel of one tile, as 0xRRGGBB. */
  @FunctionalInterface
  public interface Pixels {
    int colour(int tile, int row, int column);
  }

  private static final int GAP_COLOUR = 0xB0B4BA;

  private final BufferedImage image;

  private Picture(BufferedImage image) {
    this.image = image;
  }

  /** Equal tiles in a grid that is about square, with a line between them. */
  public static Picture sheet(int tiles, int tileHeight, int tileWidth, Pixels pixels) {
    int across = (int) Math.ceil(Math.sqrt(tiles));
    int down = (tiles + across - 1) / across;
    BufferedImage image =
        new BufferedImage(
            across * (tileWidth + 1) - 1, down * (tileHeight + 1) - 1, BufferedImage.TYPE_INT_RGB);
    for (int y = 0; y < image.getHeight(); y++) {
      for (int x = 0; x < image.getWidth(); x++) {
        int tile = y / (tileHeight + 1) * across + x / (tileWidth + 1);
        int row = y % (tileHeight + 1);
        int column = x % (tileWidth + 1);
        boolean gap = tile >= tiles || row == tileHeight || column == tileWidth;
        image.setRGB(x, y, gap ? GAP_COLOUR : pixels.colour(tile, row, column));
      }
    }
    return new Picture(image);
  }

  /** A sheet of rows as grey or colour images, with the values that are black and white. */
  public static Picture ofRows(float[][] rows, ImageShape shape, double black, double white) {
    return sheet(
        rows.length,
        shape.height(),
        shape.width(),
        (tile, row, column) -> {
          int first = (row * shape.width() + column) * shape.channels();
          int colour = 0;
          for (int channel = 0; channel < 3; channel++) {
            double value = rows[tile][first + channel % shape.channels()];
            colour = colour << 8 | level((value - black) / (white - black));
          }
          return colour;
        });
  }

  /** Black at 0 and below, white at 1 and above. */
  public static int grey(double brightness) {
    return 0x010101 * level(brightness);
  }

  /** Blue at −1, white at 0, red at 1. */
  public static int signed(double value) {
    int pale = level(1 - Math.abs(value));
    return value > 0 ? 0xFF0000 | pale << 8 | pale : pale << 16 | pale << 8 | 0xFF;
  }

  private static int level(double share) {
    return (int) Math.round(255 * Math.max(0, Math.min(1, share)));
  }

  String toAddress() {
    return "data:image/png;base64," + Base64.getEncoder().encodeToString(toPng());
  }

  byte[] toPng() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
