package io.leancd.cli.internal.page;

import com.google.common.html.HtmlEscapers;
import io.leancd.api.AtomicFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Builds an HTML page from the top down. All text that it is given stays text. */
public final class Page {
  private static final String UPLOT = "webjars/uplot/1.6.30/";

  private static final String TEMPLATE =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; \
      style-src 'unsafe-inline'; script-src 'unsafe-inline'">
      <title>%1$s</title>
      <style>%2$s</style>
      </head>
      <body>
      <h1>%1$s</h1>
      %3$s<script>%4$s</script>
      </body>
      </html>
      """;

  private final String title;
  private final StringBuilder body = new StringBuilder();

  public Page(String title) {
    this.title = title;
  }

  public Page heading(String text) {
    return add(element("h2", text));
  }

  public Page paragraph(String text) {
    return add(element("p", text));
  }

  public Page warning(String text) {
    return add("<p class=\"warning\">" + escape(text) + "</p>");
  }

  /** Lines whose characters stand in columns. */
  public Page lines(List<String> lines) {
    return add(element("pre", String.join("\n", lines)));
  }

  /** A table whose first row is its header. */
  public Page table(List<List<String>> rows) {
    add("<div class=\"table\"><table>");
    for (int row = 0; row < rows.size(); row++) {
      String tag = row == 0 ? "th" : "td";
      add(
          rows.get(row).stream()
              .map(cell -> element(tag, cell))
              .collect(Collectors.joining("", "<tr>", "</tr>")));
    }
    return add("</table></div>");
  }

  /** Charts that follow each other stand side by side. One without points is left out. */
  public Page chart(Chart chart) {
    return chart.isEmpty()
        ? this
        : figure(
            "chart", chart.title(), "<div data-chart=\"" + escape(chart.toJson()) + "\"></div>");
  }

  /** A picture, enlarged to the width of a column. */
  public Page picture(String caption, Picture picture) {
    return figure("picture", caption, image(caption, picture));
  }

  public Page drawing(String caption, Drawing drawing) {
    return figure("drawing", caption, drawing.toSvg(caption));
  }

  /** Writes the page atomically. */
  public void write(Path file) {
    AtomicFiles.write(file, out -> out.write(html().getBytes(StandardCharsets.UTF_8)));
  }

  public String html() {
    return TEMPLATE.formatted(
        escape(title),
        resource(UPLOT + "dist/uPlot.min.css") + resource("lcd/page.css"),
        body,
        "/* Charts are drawn by uPlot.\n\n"
            + resource(UPLOT + "LICENSE")
            + "\n*/\n"
            + resource(UPLOT + "dist/uPlot.iife.min.js")
            + resource("lcd/charts.js"));
  }

  private Page figure(String kind, String caption, String html) {
    return add(
        "<figure class=\"" + kind + "\">" + element("figcaption", caption) + html + "</figure>");
  }

  private Page add(String html) {
    body.append(html).append('\n');
    return this;
  }

  private static String image(String caption, Picture picture) {
    return "<img alt=\"%s\" src=\"%s\">".formatted(escape(caption), picture.toAddress());
  }

  private static String element(String tag, String text) {
    return "<" + tag + ">" + escape(text) + "</" + tag + ">";
  }

  static String escape(String text) {
    return HtmlEscapers.htmlEscaper().escape(text);
  }

  /** By the class loader, which also finds what is in another module. */
  private static String resource(String name) {
    try (InputStream in =
        Objects.requireNonNull(
            Page.class.getClassLoader().getResourceAsStream("META-INF/resources/" + name), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
