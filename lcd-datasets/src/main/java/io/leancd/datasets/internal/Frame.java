package io.leancd.datasets.internal;

import io.leancd.api.BadInputException;
import io.leancd.api.Units;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The size of a row as a picture, which is published as ImageShape. */
public record Frame(int height, int width, int channels) {
  private static final Pattern WRITTEN =
      Pattern.compile("(\\d{1,7})\\s*[xX×]\\s*(\\d{1,7})(?:\\s*[xX×]\\s*(\\d))?");

  public Frame {
    check(height, width, channels);
  }

  public static void check(int height, int width, int channels) {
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
  public static Frame parse(String text) {
    Matcher parts = WRITTEN.matcher(text.strip());
    if (!parts.matches()) {
      throw new BadInputException(
          "The image shape is '%s'; give HEIGHTxWIDTH, such as 28x28, or none.".formatted(text));
    }
    return new Frame(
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
