package io.leancd.cli.internal.describe;

import io.leancd.cli.internal.DataFlags;
import io.leancd.cli.internal.Flag;
import io.leancd.cli.internal.LcdCommand;
import io.leancd.cli.internal.ModelArgument;
import io.leancd.cli.internal.Result;
import io.leancd.core.ModelFiles;
import io.leancd.datasets.DataLoader;
import io.leancd.datasets.DataSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code lcd inspect}. */
@Command(name = "inspect", description = "Describe a data file or a model.")
@SuppressWarnings("NullAway.Init") // picocli fills the field
public final class InspectCommand extends LcdCommand {
  @Parameters(paramLabel = "FILE", description = "A data file, a model file or a run's folder.")
  private Path file;

  @Override
  public List<Flag> flags() {
    return DataFlags.READING;
  }

  private boolean isModel() {
    return Files.isDirectory(file)
        || file.toString().endsWith(".safetensors")
        || ModelArgument.isModel(file);
  }

  @Override
  protected Result run() {
    if (!isModel()) {
      return new Result()
          .putAll(
              DataLoader.create(plugins(), monitor())
                  .inspect(settings().with(DataSettings.PATH, file.toString())));
    }
    refuseSettings();
    return ModelDescription.of(ModelFiles.load(ModelArgument.locate(file)));
  }
}
