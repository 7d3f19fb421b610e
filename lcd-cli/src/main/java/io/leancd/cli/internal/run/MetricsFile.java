package io.leancd.cli.internal.run;

import io.leancd.api.AtomicFiles;
import io.leancd.api.BadInputException;
import io.leancd.api.EpochReport;
import io.leancd.cli.internal.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A run's epochs, one JSON object a line. */
public record MetricsFile(Path path) {
  /** Replaces whatever the file held. */
  public void rewrite(List<EpochReport> epochs) {
    AtomicFiles.write(
        path,
        out -> {
          for (EpochReport epoch : epochs) {
            out.write(line(epoch));
          }
        });
  }

  public void append(EpochReport epoch) {
    try {
      Files.write(path, line(epoch), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw RunFolder.unwritable(path, e);
    }
  }

  /** The epochs so far. A last line that a kill cut short is left out. */
  public List<EpochReport> read() {
    List<String> lines;
    try {
      lines = Files.exists(path) ? Files.readAllLines(path) : List.of();
    } catch (IOException e) {
      throw new BadInputException(
          "Cannot read %s (%s); restore or remove it.".formatted(path, AtomicFiles.reason(e)), e);
    }
    List<EpochReport> epochs = new ArrayList<>();
    for (int line = 0; line < lines.size(); line++) {
      Optional<Map<String, Object>> values = Json.readObject(lines.get(line));
      if (values.isPresent()) {
        epochs.add(new EpochReport(values.get()));
      } else if (line < lines.size() - 1 && !lines.get(line).isBlank()) {
        throw new BadInputException(
            "%s, line %d, is not a JSON object; restore or remove that line."
                .formatted(path, line + 1));
      }
    }
    return epochs;
  }

  private static byte[] line(EpochReport epoch) {
    return (Json.write(epoch.values()) + "\n").getBytes(StandardCharsets.UTF_8);
  }
}
