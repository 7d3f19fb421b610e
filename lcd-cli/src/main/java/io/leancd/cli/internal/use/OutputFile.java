package io.leancd.cli.internal.use;

import io.leancd.api.AtomicFiles;
import io.leancd.api.BadInputException;
import io.leancd.api.LcdException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;

/** Checks a file that a command will write, before the work and not after it. */
final class OutputFile {
  private OutputFile() {}

  /** Refuses a folder, a file in no folder, and any of the inputs under whatever name. */
  static void requireWritable(Path out, Collection<Path> inputs) {
    Path folder = out.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(out)) {
      throw new BadInputException("--out %s is a folder; name a file.".formatted(out));
    }
    if (Files.exists(out) && !Files.isRegularFile(out)) {
      throw new BadInputException(
          "--out %s is a device or a pipe; name a plain file.".formatted(out));
    }
    if (!Files.isDirectory(folder)) {
      throw new BadInputException(
          "There is no folder %s; make it, or give another --out.".formatted(folder));
    }
    for (Path input : inputs) {
      if (isSame(out, input)) {
        throw new BadInputException(
            "--out %s would overwrite the input %s; name another file.".formatted(out, input));
      }
    }
    if (!Files.isWritable(folder)) {
      throw new LcdException("The folder %s is read-only; give another --out.".formatted(folder));
    }
  }

  private static boolean isSame(Path out, Path input) {
    try {
      return Files.exists(out) && Files.exists(input) && Files.isSameFile(out, input);
    } catch (IOException e) {
      throw new LcdException(
          "Cannot compare %s with %s (%s); check their permissions."
              .formatted(out, input, AtomicFiles.reason(e)),
          e);
    }
  }
}
