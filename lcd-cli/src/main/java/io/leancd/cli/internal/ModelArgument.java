package io.leancd.cli.internal;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.core.ModelFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Parameters;

/** The MODEL argument of a command, as a picocli mixin: a model file or a run's folder. */
@SuppressWarnings("NullAway.Init") // picocli fills the field
public final class ModelArgument {
  /** The model's name inside a run's folder. */
  public static final String FILE_NAME = "model.safetensors";

  @Parameters(index = "0", paramLabel = "MODEL", description = "A model file, or a run's folder.")
  private Path given;

  public Model load() {
    return ModelFiles.load(file());
  }

  /** The model's file, which exists. */
  public Path file() {
    return locate(given);
  }

  /** A safetensors file has the length of its header in 8 bytes, and then JSON. */
  public static boolean isModel(Path file) {
    try (InputStream in =
        Files.isRegularFile(file) ? Files.newInputStream(file) : InputStream.nullInputStream()) {
      return new String(in.readNBytes(9), StandardCharsets.ISO_8859_1).startsWith("\0\0\0\0{", 4);
    } catch (IOException reportedByItsReader) {
      return false;
    }
  }

  /** The model's file, given that file or the folder of its run. */
  public static Path locate(Path given) {
    if (!Files.exists(given)) {
      throw new BadInputException(
          "There is no %s; name a model file or a run's folder.".formatted(given));
    }
    Path file = Files.isDirectory(given) ? given.resolve(FILE_NAME) : given;
    if (!Files.exists(file)) {
      throw new BadInputException(
          "%s holds no %s; name a finished run, or finish this one: lcd train --out %s --resume"
              .formatted(given, FILE_NAME, Text.shellWord(given)));
    }
    return file;
  }
}
