package io.leancd.cli.internal.page;

import java.util.Locale;

/** A figure in SVG, with y running down. All text that it is given stays text. */
public final class Drawing {
  /** Where a label's point lies along it. */
  public enum Anchor {
    START,
    MIDDLE,
    END
  }

  /** A capital's height in a font of size 1. */
  private static final double CAPITAL = 0.72;

  private final int width;
  private final int height;
  private final StringBuilder shapes = new StringBuilder();

  public Drawing(int width, int height) {
    this.width = width;
    this.height = height;
  }

  public void line(double x, double y, double toX, double toY) {
    add("<path d=\"M%.1f %.1fL%.1f %.1f\"/>", x, y, toX, toY);
  }

  public void label(double x, double y, Anchor anchor, String text) {
    add(
        "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>",
        x, y, anchor.name().toLowerCase(Locale.ROOT), Page.escape(text));
  }

  /** A label that reads upwards, and ends at its point. */
  public void uprightLabel(double x, double y, String text) {
    add(
        "<text transform=\"translate(%.1f %.1f)rotate(-90)\" text-anchor=\"end\">%s</text>",
        x, y, Page.escape(text));
  }

  /** A capital, stretched over a box. */
  public void letter(
      double x, double y, double boxWidth, double boxHeight, int colour, String letter) {
    add(
        "<text class=\"letter\" transform=\"matrix(%.2f 0 0 %.2f %.1f %.1f)\" textLength=\"10\""
            + " lengthAdjust=\"spacingAndGlyphs\" fill=\"#%06x\">%s</text>",
        boxWidth / 10, boxHeight / (10 * CAPITAL), x, y + boxHeight, colour, Page.escape(letter));
  }

  public void box(double x, double y, double boxWidth, double boxHeight, int colour) {
    add(
        "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"#%06x\"/>",
        x, y, boxWidth, boxHeight, colour);
  }

  /** {@code hint} shows when it is pointed at. */
  public void dot(double x, double y, double radius, String hint) {
    add(
        "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"><title>%s</title></circle>",
        x, y, radius, Page.escape(hint));
  }

  public void picture(double x, double y, double side, Picture picture) {
    add(
        "<image x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%3$.1f\" href=\"%4$s\"/>",
        x, y, side, picture.toAddress());
  }

  private void add(String format, Object... values) {
    shapes.append(String.format(Locale.ROOT, format, values));
  }

  String toSvg(String caption) {
    return "<svg role=\"img\" aria-label=\"%s\" width=\"%s\" viewBox=\"0 0 %s %s\">%s</svg>"
        .formatted(Page.escape(caption), width, width, height, shapes);
  }
}
