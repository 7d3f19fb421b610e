package io.leancd.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AtomicFilesTest {
  @TempDir Path folder;

  private Path partial(String name, String content) throws IOException {
    return Files.writeString(
        folder.resolve("." + name + "." + UUID.randomUUID() + ".partial"), content);
  }

  @ParameterizedTest
  @ValueSource(strings = {"rw-------", "rw-rw-r--", "r--r-----"})
  void aReplacedFileKeepsItsMode(String mode) throws IOException {
    assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
    Path file = Files.writeString(folder.resolve("out"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
    AtomicFiles.write(file, out -> out.write('n'));
    assertThat(file).hasContent("n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file))).isEqualTo(mode);
  }

  @Test
  void clearsWhatKilledWritersLeftAndNothingElse() throws IOException {
    Path abandoned = partial("other.csv", "half");
    Path neverWritten = partial("lcd-0", "");
    Files.setLastModifiedTime(neverWritten, FileTime.from(Instant.now().minusSeconds(60)));
    Path live = partial("lcd-0", "half");
    Path foreign = Files.writeString(folder.resolve(".notes.partial"), "mine");
    try (FileChannel channel = FileChannel.open(live, StandardOpenOption.WRITE)) {
      channel.lock();
      AtomicFiles.write(
          folder.resolve("outer"),
          out -> {
            out.write(new byte[1 << 17]);
            AtomicFiles.write(folder.resolve("inner"), inner -> inner.write(1));
          });
    }
    assertThat(List.of(abandoned, neverWritten)).noneMatch(Files::exists);
    assertThat(List.of(live, foreign, folder.resolve("outer"), folder.resolve("inner")))
        .allMatch(Files::exists);
  }

  @Test
  void anInterruptedWriteLeavesTheOldFileAlone() throws IOException {
    Path file = Files.writeString(folder.resolve("out"), "old");
    assertThatThrownBy(() -> AtomicFiles.write(file, out -> Thread.currentThread().interrupt()))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(folder.toFile().list()).containsExactly("out");
    assertThat(file).hasContent("old");
  }

  @Test
  void aRenameIsTriedAgainWhileTheFileIsBusy() throws IOException {
    AtomicInteger attempts = new AtomicInteger();
    PartialFile.retrying(
        () -> {
          if (attempts.incrementAndGet() < 3) {
            throw new AccessDeniedException("busy");
          }
        });
    assertThat(attempts).hasValue(3);
    assertThatThrownBy(
            () ->
                PartialFile.retrying(
                    () -> {
                      throw new AccessDeniedException("for good");
                    }))
        .isInstanceOf(AccessDeniedException.class);
  }
}
