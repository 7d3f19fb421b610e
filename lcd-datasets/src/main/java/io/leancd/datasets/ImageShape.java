package io.leancd.datasets;

import io.leancd.api.BadInputException;
import io.leancd.api.Units;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A row as a picture: line by line from the top, with a pixel's channels side by side. */
public record ImageShape(int height, int width, int channels) {
  private static final Pattern WRITTEN =
      Pattern.compile("(\\d{1,7})\\s*[xX×]\\s*(\\d{1,7})(?:\\s*[xX×]\\s*(\\d))?");

  public ImageShape {
    if (height < 1
        || width < 1
        || (channels != 1 && channels != 3)
        || (long) height * width > Units.MOST) {
      throw new BadInputException(
          "An image of %dx%dx%d is not possible; give 1 to %d pixels, of 1 or 3 channels."
              .formatted(height, width, channels, Units.MOST));
    }
  }

  /** Reads what {@link #toString} writes. */
  public static ImageShape parse(String text) {
    Matcher parts = WRITTEN.matcher(text.strip());
    if (!parts.matches()) {
      throw new BadInputException(
          "The image shape is '%s'; give HEIGHTxWIDTH, such as 28x28, or none.".formatted(text));
    }
    return new ImageShape(
        Integer.parseInt(parts.group(1)),
        Integer.parseInt(parts.group(2)),
        parts.group(3) == null ? 1 : Integer.parseInt(parts.group(3)));
  }

  public int cells() {
    return height * width * channels;
  }

  @Override
  public String toString() {
    return height + "x" + width + (channels == 1 ? "" : "x" + channels);
  }
}
