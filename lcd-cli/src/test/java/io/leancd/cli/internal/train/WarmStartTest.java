package io.leancd.cli.internal.train;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.leancd.cli.internal.Fixtures;
import io.leancd.cli.internal.Outcome;
import io.leancd.core.ModelFiles;
import io.leancd.datasets.Preprocessing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WarmStartTest {
  @TempDir Path folder;

  private Path train(String name, Object... options) {
    Path out = folder.resolve(name);
    Outcome.lcd(
            Stream.concat(Stream.of("train", "--out", out, "--json"), Stream.of(options)).toArray())
        .json();
    return out;
  }

  private Path table(String name, String rows) throws IOException {
    return Files.writeString(folder.resolve(name), "a,b,c\n" + rows.repeat(10));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--hidden 3 --scale",
        "--hidden 3 --visible gaussian --sigma 0.5",
        "--hidden 3 --visible categorical",
        "--hidden 3,2 --scale --trainer dbn",
        "--hidden 3,2 --scale --trainer dbm --set joint.epochs=1"
      })
  void noEpochsGiveTheModelWithItsOwnPreprocessing(String options) throws IOException {
    Path data = table("first.csv", "0,4,8\n8,0,4\n4,8,0\n");
    Path first =
        train(
            "first",
            Lists.asList(
                    "--data=" + data, ("--epochs 2 --set report=false " + options).split(" ", -1))
                .toArray());
    Path second =
        train(
            "second",
            "--init",
            first,
            "--data",
            table("second.csv", "4,4,8\n8,8,4\n"),
            "--epochs",
            0);
    assertThat(Fixtures.bits(second)).isEqualTo(Fixtures.bits(first));
    assertThat(preprocessing(second)).isEqualTo(preprocessing(first));
  }

  private static Map<String, String> preprocessing(Path run) {
    return Preprocessing.of(ModelFiles.load(run.resolve("model.safetensors"))).toMetadata();
  }

  @Test
  void aWarmRunResumesAndRerunsToItsBits() throws IOException {
    Path data = table("rows.csv", "0,4,8\n8,0,4\n");
    Path first =
        train(
            "first",
            "--data",
            data,
            "--scale",
            "--hidden",
            3,
            "--epochs",
            1,
            "--set",
            "report=false");
    Path whole =
        train(
            "whole",
            "--init",
            first,
            "--data",
            data,
            "--step-size",
            "constant",
            "--epochs",
            4,
            "--set",
            "report=false");
    Path again = train("again", whole.resolve("config.yaml"), "--epochs", 2);
    assertThat(Fixtures.bits(again)).isNotIn(Fixtures.bits(first), Fixtures.bits(whole));
    train("again", "--resume", "--epochs", 4);
    assertThat(Fixtures.bits(again)).isEqualTo(Fixtures.bits(whole));
  }
}
