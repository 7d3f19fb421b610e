package io.leancd.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchBenchTest {
  @Test
  void namesMissingDataAndDrawsBothCurves(@TempDir Path folder) {
    Path page = folder.resolve("page.html");
    JsonNode result =
        Outcome.lcd(
                "bench",
                "line-search",
                "--json",
                "--out",
                page,
                "--set=bench.data=" + folder,
                "--set=bench.seeds=1",
                "--set=bench.ml-steps=1")
            .json();
    assertThat(result.get("no_data_for"))
        .extracting(JsonNode::asText)
        .containsExactly("nltcs", "mnist");
    assertThat(result.get("methods").findValuesAsText("method"))
        .containsExactly("ML", "ML with search", "CD", "CD with search", "CD at rate 1");
    assertThat(page).content().contains("No data for", "2 x 2, by loops", "2 x 2, by seconds");
  }
}
