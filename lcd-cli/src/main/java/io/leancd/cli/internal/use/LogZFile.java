package io.leancd.cli.internal.use;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.hash.Hashing;
import io.leancd.api.AtomicFiles;
import io.leancd.api.LcdException;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Units;
import io.leancd.cli.internal.Json;
import io.leancd.core.Estimate;
import io.leancd.core.ModelFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The log Z that {@code lcd evaluate} keeps beside a model for later commands. It counts only for
 * the weights that it was found for, and a file that is damaged is the same as none.
 */
final class LogZFile {
  private static final ObjectMapper MAPPER =
      new ObjectMapper()
          .setDefaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL));

  /**
   * The file's content.
   *
   * @param settings what decided the estimate, such as the number of runs; empty if it is exact
   * @param checksum covers all the rest; release 0.1.0 wrote none
   */
  record Saved(
      @JsonProperty(value = "weights_sha256", required = true) String weightsHash,
      @JsonProperty(required = true) String units,
      @JsonProperty(value = "log_z", required = true) double value,
      @JsonProperty(required = true) double lower,
      @JsonProperty(required = true) double upper,
      @JsonProperty(required = true) String method,
      @JsonProperty(required = true) String description,
      @JsonProperty(required = true) List<String> warnings,
      @JsonProperty(required = true) Map<String, String> settings,
      @JsonProperty("checksum_sha256") @JsonSetter(nulls = Nulls.SET) @Nullable String checksum)
      implements Estimate {
    private Saved sealed() {
      // Bits, since JDKs differ in the digits that they print.
      List<Long> numbers = Stream.of(value, lower, upper).map(Double::doubleToLongBits).toList();
      String content =
          Json.write(
              List.of(
                  weightsHash,
                  units,
                  numbers,
                  method,
                  description,
                  warnings,
                  new TreeMap<>(settings)));
      return new Saved(
          weightsHash,
          units,
          value,
          lower,
          upper,
          method,
          description,
          warnings,
          settings,
          Hashing.sha256().hashString(content, StandardCharsets.UTF_8).toString());
    }

    /** Without a checksum, the value can still be held against its interval. */
    private boolean isWhole() {
      if (checksum != null) {
        return equals(sealed());
      }
      return method.equals("exact")
          ? lower == value && value == upper
          : lower <= value && value <= upper;
    }

    @Override
    public Optional<String> warning() {
      return warnings.stream().findFirst();
    }

    /** Exact beats annealed, one without a warning beats one with, and then the narrower wins. */
    private boolean beats(Saved other) {
      return Comparator.<Saved, Boolean>comparing(saved -> !saved.method.equals("exact"))
              .thenComparing(saved -> saved.warnings.size())
              .thenComparing(saved -> saved.upper - saved.lower)
              .compare(this, other)
          < 0;
    }
  }

  private final Path file;
  private final Model model;
  private final String weightsHash;
  private final String units;
  private final Monitor monitor;
  private final Optional<Saved> saved;

  /** The file beside {@code modelFile}, which holds {@code model}. */
  LogZFile(Path modelFile, Model model, Monitor monitor) {
    this.monitor = monitor;
    String name = modelFile.getFileName().toString().replaceFirst("\\.safetensors$", "");
    file = modelFile.resolveSibling(name + ".logz.json");
    this.model = model;
    weightsHash = ModelFiles.parametersHash(model);
    // The same tensors have another log Z under other units.
    Units visible = model.bottom().visible();
    units =
        model
            + (visible.isContinuous() ? ", sigma " + visible.sigma() : "")
            + (visible.categories().isEmpty() ? "" : ", states " + visible.categories());
    saved = load();
  }

  Path path() {
    return file;
  }

  /** The best estimate that was kept for this model. */
  Optional<Estimate> read() {
    return saved.map(Estimate.class::cast);
  }

  /** The same, but only if it has a checksum, and is exact or was made with these settings. */
  Optional<Estimate> readIfMadeWith(Map<String, String> settings) {
    return saved
        .filter(kept -> kept.checksum != null)
        .filter(kept -> kept.method.equals("exact") || kept.settings.equals(settings))
        .map(Estimate.class::cast);
  }

  private Optional<Saved> load() {
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    Optional<Saved> whole = parse().filter(Saved::isWhole);
    if (whole.isEmpty()) {
      monitor.warning(
          "log-z-file-damaged",
          "%s is damaged or was edited, and is ignored; 'lcd evaluate' finds log Z again."
              .formatted(file));
    }
    return whole.filter(kept -> isOfTheWeights(kept.weightsHash) && kept.units.equals(units));
  }

  @SuppressWarnings("deprecation") // Release 0.1 wrote that hash.
  private boolean isOfTheWeights(String hash) {
    return hash.equals(weightsHash) || hash.equals(ModelFiles.weightsHash(model));
  }

  private Optional<Saved> parse() {
    try {
      return Optional.ofNullable(MAPPER.readValue(file.toFile(), Saved.class));
    } catch (IOException damaged) {
      return Optional.empty();
    }
  }

  /** Keeps an estimate, unless a better one is there. A failure to write is only a warning. */
  void keep(Estimate logZ, Map<String, String> settings) {
    Saved fresh =
        new Saved(
                weightsHash,
                units,
                logZ.value(),
                logZ.lower(),
                logZ.upper(),
                logZ.method(),
                logZ.description(),
                logZ.warning().stream().toList(),
                logZ.method().equals("exact") ? Map.of() : settings,
                null)
            .sealed();
    if (saved.filter(earlier -> earlier.beats(fresh)).isPresent()) {
      return;
    }
    try {
      AtomicFiles.write(
          file, out -> MAPPER.writerWithDefaultPrettyPrinter().writeValue(out, fresh));
    } catch (LcdException e) {
      monitor.warning("log-z-not-kept", "Log Z is not kept for later commands. " + e.getMessage());
    }
  }
}
