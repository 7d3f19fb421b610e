package io.leancd.datasets;

import io.leancd.datasets.internal.Frame;

/** A row as a picture: line by line from the top, with a pixel's channels side by side. */
public record ImageShape(int height, int width, int channels) {
  public ImageShape {
    Frame.check(height, width, channels);
  }

  static ImageShape of(Frame frame) {
    return new ImageShape(frame.height(), frame.width(), frame.channels());
  }

  /** Reads what {@link #toString} writes. */
  public static ImageShape parse(String text) {
    return of(Frame.parse(text));
  }

  public int cells() {
    return height * width * channels;
  }

  @Override
  public String toString() {
    return new Frame(height, width, channels).toString();
  }
}
