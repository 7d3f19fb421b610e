package io.leancd.cli.internal.use;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.cli.internal.Fixtures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** No command replaces a run's data or model, or loses a cell that it was given. */
class NothingLostTest extends Commands {
  private Path data;
  private Path validation;
  private Path weights;

  @BeforeEach
  void trainARun() throws IOException {
    data = Fixtures.twoPatterns(folder);
    validation = Files.copy(data, folder.resolve("validation.csv"));
    weights = write("weights.txt", "1\n".repeat(100));
    train(data, "--validation " + validation + " --weight-file " + weights).succeeded();
  }

  @Test
  void noOutputReplacesWhatTheRunWasMadeFrom() throws IOException {
    Path other = Files.copy(data, folder.resolve("other.csv"));
    Path link =
        Files.createSymbolicLink(
            folder.resolve("latest.safetensors"), run().resolve("model.safetensors"));
    for (Path input :
        List.of(data, validation, weights, Files.createLink(folder.resolve("alias.csv"), data))) {
      String before = Files.readString(input);
      for (Path model : List.of(run(), run().resolve("model.safetensors"), link)) {
        lcd("", "sample", model, "--out", input).refused("would overwrite the run's data");
      }
      for (String command : List.of("transform", "score", "impute")) {
        lcd("", command, run(), "--data", other, "--out", input).refused("would overwrite");
      }
      lcd("", "import", sample("one-huge-weight.npz"), "--out", input).refused("would overwrite");
      lcd("", "bench", "--out", input).refused("would overwrite");
      assertThat(input).hasContent(before);
    }
  }

  @Test
  void noOutputReplacesAFileOfAnyRunOrATrainedModel() throws IOException {
    Path first = run();
    Map<Path, ByteBuffer> before = Fixtures.contents(first);
    Path copy = Files.copy(first.resolve("model.safetensors"), folder.resolve("copy.safetensors"));
    train(data, "").succeeded();
    for (Path file :
        Stream.concat(before.keySet().stream().map(first::resolve), Stream.of(copy)).toList()) {
      lcd("", "import", sample("one-huge-weight.npz"), "--out", file).refused("would overwrite");
      lcd("--like-training", "sample", run(), "--out", file).refused("would overwrite");
    }
    assertThat(Fixtures.contents(first)).isEqualTo(before);
  }

  @Test
  void anEarlierOutputIsReplacedAndKeepsItsMode() throws IOException {
    for (Object[] command :
        List.of(
            new Object[] {"sample", run(), "--out", run().resolve("new.csv")},
            new Object[] {
              "import",
              sample("one-huge-weight.npz"),
              "--out",
              folder.resolve("imported.safetensors")
            })) {
      lcd("", command).succeeded();
      Files.setPosixFilePermissions(
          (Path) command[3], PosixFilePermissions.fromString("rw-------"));
      lcd("", command).succeeded();
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions((Path) command[3])))
          .isEqualTo("rw-------");
    }
  }

  @Test
  void imputingLikeTrainingKeepsTheColumnsThatAreNotModelled() throws IOException {
    train(
            write("t.csv", "a,note,b,n,kind\n1,x,1,2,u\n0,y,0,3,v\n"),
            "--drop note --weight-column n --label kind")
        .succeeded();
    use(
            "impute",
            "--like-training --draw",
            "--data",
            write("gaps.csv", "kind,n,b,note,a\nw,0,1,\"p, q\",?\nu,2.50,0,007,0\n"))
        .succeeded();
    assertThat(written().get(1)).matches("[01],\"p, q\",1,0,w");
    assertThat(written().get(2)).isEqualTo("0,007,0,2.50,u");

    train(write("t.csv", "1,7,1\n0,8,0\n"), "--drop 2").succeeded();
    use("impute", "--like-training --draw", "--data", write("gaps.csv", "1,9,?\n0,6,0\n"))
        .succeeded();
    assertThat(written().get(0)).matches("1,9,[01]");
  }
}
