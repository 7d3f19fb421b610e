package io.leancd.cli.internal.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageTest {
  private static final String MARKUP = "\"></script><b id='x'>%s";

  @Test
  void usersTextStaysText(@TempDir Path folder) throws IOException {
    Picture dot = Picture.sheet(1, 1, 1, (tile, row, column) -> 0);
    Drawing drawing = new Drawing(9, 9);
    drawing.label(1, 1, Drawing.Anchor.END, MARKUP);
    drawing.uprightLabel(1, 1, MARKUP);
    drawing.letter(1, 1, 1, 1, 0, MARKUP);
    drawing.dot(1, 1, 1, MARKUP);
    new Page(MARKUP)
        .heading(MARKUP)
        .paragraph(MARKUP)
        .warning(MARKUP)
        .lines(List.of(MARKUP))
        .table(List.of(List.of(MARKUP), List.of(MARKUP)))
        .chart(
            Chart.lines(MARKUP, MARKUP, MARKUP).series(MARKUP, new double[] {1}, new double[] {2}))
        .picture(MARKUP, dot)
        .drawing(MARKUP, drawing)
        .write(folder.resolve("page.html"));
    assertThat(Files.readString(folder.resolve("page.html")))
        .contains("&lt;b id=&#39;x&#39;&gt;%s")
        .doesNotContain("<b id", "src=\"http")
        .containsOnlyOnce("</script>");
  }

  @Test
  void linesAreSortedAndFinite() {
    Chart chart =
        Chart.lines("", "", "")
            .series("a", new double[] {3, 2, 1}, new double[] {30, Double.NaN, 10});
    assertThat(chart.toJson()).contains("\"x\":[1.0,3.0],\"y\":[10.0,30.0]");
  }

  @Test
  void countsGetBinsAroundWholeNumbers() {
    Chart chart = Chart.histogram("", "", Map.of("a", new double[] {0, 0, 0, 2}));
    assertThat(chart.toJson()).contains("\"x\":[-0.5,0.5,1.5,2.5],\"y\":[0.75,0.0,0.25,0.25]");
  }

  @Test
  void tilesFillTheSheetRowByRow() throws IOException {
    byte[] png =
        Picture.sheet(3, 2, 3, (tile, row, column) -> 100 * tile + 10 * row + column).toPng();
    var image = ImageIO.read(new ByteArrayInputStream(png));
    assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(7, 5);
    assertThat(image.getRGB(6, 1) & 0xFFFFFF).isEqualTo(112);
    assertThat(image.getRGB(1, 3) & 0xFFFFFF).isEqualTo(201);
  }

  @Test
  void carriesTheLicenceOfTheChartLibrary(@TempDir Path own) {
    new Page("Empty").write(own.resolve("page.html"));
    assertThat(own.resolve("page.html"))
        .content()
        .contains("uPlot", "Leon Sorokin", "Permission is hereby granted");
  }
}
