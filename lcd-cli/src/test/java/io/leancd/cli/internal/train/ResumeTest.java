package io.leancd.cli.internal.train;

import static io.leancd.cli.internal.Fixtures.bits;
import static io.leancd.cli.internal.Fixtures.contents;
import static io.leancd.cli.internal.Fixtures.train;
import static io.leancd.cli.internal.Outcome.lcd;
import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.EpochReport;
import io.leancd.api.Monitor;
import io.leancd.cli.internal.Fixtures;
import io.leancd.cli.internal.Outcome;
import io.leancd.cli.internal.run.RunFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumeTest {
  @TempDir Path folder;
  private Path data;
  private RunFolder run;

  @BeforeEach
  void writeData() throws IOException {
    data = Fixtures.twoPatterns(folder);
    run = new RunFolder(folder.resolve("my run"));
  }

  private Object[] epochs(int count, Path out, Object... more) {
    return train(
        data,
        out,
        Stream.concat(
                Stream.of("--epochs", count, "--step-size", "constant", "--momentum", 0.5),
                Arrays.stream(more))
            .toArray());
  }

  private Outcome resume(Object... more) {
    return lcd(
        Stream.concat(Stream.of("train", "--out", run.path(), "--resume"), Arrays.stream(more))
            .toArray());
  }

  private void assertSameAsUnbrokenRunOfFourEpochs() {
    lcd(epochs(4, folder.resolve("unbroken"))).succeeded();
    assertThat(bits(run.path())).isEqualTo(bits(folder.resolve("unbroken")));
    assertThat(run.metrics().read()).extracting(EpochReport::epoch).containsExactly(1, 2, 3, 4);
  }

  @Test
  void epochsCanBeAddedWithAnotherSampler() throws IOException {
    lcd(epochs(2, run.path())).succeeded();
    // What a kill leaves: an epoch later than the checkpoint, and half a line.
    Files.writeString(
        run.metrics().path(), "{\"epoch\":3,\"seconds\":1}\n{\"epo", StandardOpenOption.APPEND);
    resume("--epochs", 4, "--sampler", "pdp", "--threads", 3).succeeded();
    assertSameAsUnbrokenRunOfFourEpochs();
    assertThat(Files.readString(run.config())).contains("\nepochs: 4\n");
  }

  @Test
  void stoppedRunSaysHowToGoOn() {
    Outcome.stoppedOnPrinting("epoch 2", epochs(4, run.path()))
        .failed(1, "lcd train --out '" + run.path() + "' --resume");
    assertThat(run.checkpoint()).exists();
    lcd("inspect", run.path()).refused("holds no model.safetensors", "--resume");
    resume().succeeded();
    assertSameAsUnbrokenRunOfFourEpochs();
  }

  @Test
  void runKilledBeforeItsFirstCheckpointStartsAgain() throws IOException {
    lcd(epochs(4, run.path())).succeeded();
    Files.delete(run.model());
    Path partial =
        Files.move(
            run.checkpoint(),
            run.path().resolve(".checkpoint.safetensors." + UUID.randomUUID() + ".partial"));
    resume().succeeded();
    assertSameAsUnbrokenRunOfFourEpochs();
    assertThat(partial).doesNotExist();
  }

  @Test
  void runKilledBeforeItsConfigurationNeedsItsCommandAgain() {
    run.lock(Monitor.SILENT).close();
    resume().refused("no run to resume", "--data");
    lcd(epochs(4, run.path(), "--resume")).succeeded();
    assertSameAsUnbrokenRunOfFourEpochs();
  }

  @Test
  void refusedResumeChangesNothing() throws IOException {
    lcd(epochs(2, run.path())).succeeded();
    var before = contents(run.path());
    resume("--epochs", 4, "--rate", 0.123).refused("rate", "0.123");
    resume("--epochs", 1).refused("already in epoch 2");
    resume("--epochs", 4, "--flip").refused("data");
    try (RunFolder.Lock held = run.lock(Monitor.SILENT)) {
      resume("--epochs", 4).refused("Another run is using");
    }
    lcd("train", "--data", data, "--resume").refused("--out");
    assertThat(contents(run.path())).isEqualTo(before);
  }

  @Test
  void modelOutlivesItsLostCheckpoint() throws IOException {
    lcd(epochs(2, run.path())).succeeded();
    String before = bits(run.path());
    Files.write(run.checkpoint(), Arrays.copyOf(Files.readAllBytes(run.checkpoint()), 100));
    resume("--epochs", 4).refused("checkpoint.safetensors");
    Files.delete(run.checkpoint());
    resume("--epochs", 4).refused("no checkpoint");
    assertThat(bits(run.path())).isEqualTo(before);
  }
}
