package io.leancd.cli.internal;

import static io.leancd.cli.internal.Outcome.lcd;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataCommandsTest {
  @Test
  void inspectDescribesATable(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), "a;b;kind\r\n0,5;?;x\r\n2;4;y\r\n");
    JsonNode facts = lcd("inspect", file, "--label", "kind", "--json").json();
    assertThat(facts.get("columns").asInt()).isEqualTo(2);
    assertThat(facts.get("sum").asDouble()).isEqualTo(6.5);
    assertThat(facts.get("missing").asInt()).isEqualTo(1);
  }

  @Test
  void datasetsListsItsSetsAndRefusesOthers() {
    assertThat(lcd("datasets", "--json").json().at("/datasets/mnist/parts").toString())
        .isEqualTo("[\"train\",\"test\"]");
    lcd("datasets", "fetch", "norb").refused("Unknown data set", "olivetti");
  }
}
