package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.RowReader;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** A format from outside, written against the public interfaces alone. */
class FormatPluginTest extends Fixture {
  /** Files named *.bits, with a row of 0 and 1 on each line and nothing between them. */
  private static class BitLines implements DataFormat {
    @Override
    public String name() {
      return "bits";
    }

    @Override
    public String summary() {
      return "Lines of bits";
    }

    @Override
    public boolean recognizes(DataSource source) {
      return source.name().endsWith(".bits");
    }

    @Override
    public RowReader open(DataSource source, Settings settings, Monitor monitor)
        throws IOException {
      BufferedReader lines =
          new BufferedReader(new InputStreamReader(source.open(), StandardCharsets.UTF_8));
      return new RowReader() {
        @Override
        public Layout layout() {
          return Layout.numbers(source.head().indexOf('\n'));
        }

        @Override
        public boolean next(double[] cells) throws IOException {
          String line = lines.readLine();
          if (line != null) {
            Arrays.setAll(cells, column -> line.charAt(column) - '0');
          }
          return line != null;
        }

        @Override
        public void close() throws IOException {
          lines.close();
        }
      };
    }
  }

  @Test
  void aPluginGetsCompressionChoiceAndPreprocessing() throws IOException {
    Path file = file("a.bits.gz", gzip("101\n011\n".getBytes(StandardCharsets.UTF_8)));
    Data data =
        DataLoader.create(Plugins.installed().with(new BitLines()), monitor)
            .forTraining(settings(file, "label=last", "flip"))
            .training();
    assertThat(cells(data)).isDeepEqualTo(rows("0 1; 1 0"));
    assertThat(labels(data)).containsExactly("1", "1");
  }

  @Test
  void aPluginKeepsFilesThatANewerFormatOfOursWouldTake() {
    DataFormat theirs =
        new BitLines() {
          @Override
          public boolean recognizes(DataSource source) {
            return source.name().endsWith(".sto");
          }

          @Override
          public RowReader open(DataSource source, Settings settings, Monitor monitor) {
            throw new BadInputException("theirs");
          }
        };
    Path file = file("a.sto", "# STOCKHOLM 1.0\none AC\n//\n");
    assertRefused(
        () ->
            DataLoader.create(Plugins.installed().with(theirs), monitor)
                .forTraining(settings(file)),
        "theirs");
  }

  @Test
  void anUnknownFormatListsTheKnownOnes() {
    assertRefused(() -> load(csv("1,0\n"), "format=bits"), "bits", "libsvm");
  }
}
