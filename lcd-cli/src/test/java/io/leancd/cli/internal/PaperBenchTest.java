package io.leancd.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a stand-in for MNIST, of 200 random images of 4 × 4. No assertion depends on a time. */
class PaperBenchTest {

  @TempDir Path folder;

  private Outcome bench(String... settings) {
    return Outcome.lcd(
        Stream.concat(
                Stream.of("bench", "--quick", "--json", "--out", folder.resolve("bench.html")),
                Stream.concat(Stream.of("data=" + folder, "seconds=0.002"), Stream.of(settings))
                    .map(setting -> "--set=bench." + setting))
            .toArray());
  }

  @Test
  void setsOurGainsBesideThePapersAndNamesWhatItLacks() throws IOException {
    Fixtures.tinyMnist(folder);
    JsonNode result = bench("sets=mnist,micro-norb,gaussian-mnist,gaussian-cbcl", "k=10").json();

    assertThat(result.get("no_data_for"))
        .extracting(JsonNode::asText)
        .containsExactly("micro-norb", "gaussian-cbcl");
    assertThat(result.get("table_1").findValuesAsText("run"))
        .containsExactly("mnist cd-10", "mnist pcd-10");
    assertThat(result.get("table_1").findValuesAsText("paper_adaptive"))
        .containsExactly("3.29", "3.02");
    assertThat(result.get("table_2").findValuesAsText("paper_pdp")).containsExactly("1.56");
    // Half of the pixels and of the hidden units are on.
    assertThat(result.at("/operations/0/skip_zeros").asDouble()).isBetween(1.9, 2.1);
    assertThat(result.get("bounds").findValuesAsText("run"))
        .contains("triangle, deviation 0.001", "weight-sum, deviation 0.01");
    assertThat(folder.resolve("bench.html")).content().contains("Figure 3", "Figure 4", "Figure 5");
  }

  @Test
  void refusesToRunWithoutDataOrWithAnUnknownSampler() throws IOException {
    bench().refused("holds no data", "lcd datasets");
    Fixtures.tinyMnist(folder);
    bench("samplers=fastest").refused("Unknown sampler 'fastest'");
    assertThat(folder.resolve("bench.html")).doesNotExist();
  }
}
