package io.leancd.api;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;

/** Writes a file so that a reader, even after a crash, finds the old content or all of the new. */
public final class AtomicFiles {
  /** Writes a file's bytes. It may close the stream. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFiles() {}

  /**
   * Writes beside {@code file}, flushes to the disk and renames. A file that is replaced keeps its
   * permissions, and what killed writers left in the folder is removed.
   *
   * @throws LcdException if that fails, in which case {@code file} is as it was
   * @throws CancellationException if the thread is interrupted; the file is as it was then too
   */
  public static void write(Path file, Content content) {
    PartialFile.removeAbandonedBeside(file);
    try (PartialFile partial = new PartialFile(file)) {
      try (OutputStream out = new BufferedOutputStream(partial.open(), 1 << 16)) {
        content.writeTo(out);
      }
      partial.commit();
    } catch (ClosedByInterruptException e) {
      throw new CancellationException("Stopped while writing %s.".formatted(file));
    } catch (IOException e) {
      throw new LcdException(
          "Cannot write %s (%s); check that its folder exists, is writable and has room."
              .formatted(file, reason(e)),
          e);
    }
  }

  /** Why a file operation failed, in words and without the file's name. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    String reason =
        failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
    return reason == null ? failure.getClass().getSimpleName() : reason;
  }
}
