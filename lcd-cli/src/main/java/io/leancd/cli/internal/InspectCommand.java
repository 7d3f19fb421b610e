package io.leancd.cli.internal;

import io.leancd.core.ModelFiles;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code lcd inspect}. */
@Command(name = "inspect", description = "Describe a data file or a model.")
@SuppressWarnings("NullAway.Init") // picocli fills the field
final class InspectCommand extends LcdCommand {
  @Parameters(paramLabel = "FILE", description = "A data file, a model file or a run's folder.")
  private Path file;

  @Override
  protected Result run() {
    refuseSettings();
    return ModelDescription.of(ModelFiles.load(ModelArgument.locate(file)));
  }
}
