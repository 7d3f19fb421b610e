package io.leancd.core.internal.io;

import com.fasterxml.jackson.core.type.TypeReference;
import io.leancd.api.BadInputException;
import io.leancd.api.EpochReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * All that a run needs to go on: what it is a run of, the state of each stage that has begun, and
 * the reports so far. No generator state is needed, since draws go by address.
 */
public final class Checkpoint {
  private static final int FORMAT_VERSION = 2;
  private static final String VERSION = "checkpoint_version";
  private static final String EPOCH_ROWS = "epoch_rows";
  private static final String BEGUN_IN = "begun_in_version";

  private final SortedMap<String, Tensor> tensors;
  private final List<String> stages;
  private final List<EpochReport> history;
  private final Map<String, Object> identity;
  private final int epochRows;
  private final boolean ofFirstRelease;

  private Checkpoint(
      SortedMap<String, Tensor> tensors,
      List<String> stages,
      List<EpochReport> history,
      Map<String, Object> identity,
      int epochRows,
      boolean ofFirstRelease) {
    this.ofFirstRelease = ofFirstRelease;
    this.tensors = tensors;
    this.stages = new ArrayList<>(stages);
    this.history = new ArrayList<>(history);
    this.identity = identity;
    this.epochRows = epochRows;
  }

  /** The checkpoint of a run that has not begun. */
  public static Checkpoint empty(int epochRows) {
    return new Checkpoint(new TreeMap<>(), List.of(), List.of(), Map.of(), epochRows, false);
  }

  /** Reads the checkpoint of a run on so many rows. In format 1, they were an epoch's too. */
  public static Checkpoint read(Path file, int rows) {
    Safetensors content = Safetensors.read(file);
    Map<String, String> metadata = content.metadata();
    if (!metadata.containsKey(VERSION)) {
      throw new BadInputException(file + " is not a checkpoint; give the one that the run wrote.");
    }
    content.requireVersion(file.toString(), VERSION, FORMAT_VERSION);
    List<Map<String, Object>> reports =
        Json.read(metadata.getOrDefault("history", "[]"), new TypeReference<>() {});
    return new Checkpoint(
        content.tensors(),
        Json.read(metadata.getOrDefault("stages", "[]"), new TypeReference<>() {}),
        reports.stream().map(EpochReport::new).toList(),
        Json.read(metadata.getOrDefault("identity", "{}"), new TypeReference<>() {}),
        Json.read(
            metadata.getOrDefault(EPOCH_ROWS, Integer.toString(rows)),
            new TypeReference<Integer>() {}),
        isOfFirstRelease(metadata));
  }

  /** Whether release 0.1 began the run that wrote a file. */
  public static boolean isOfFirstRelease(Path file) {
    return isOfFirstRelease(Safetensors.read(file).metadata());
  }

  private static boolean isOfFirstRelease(Map<String, String> metadata) {
    return metadata.getOrDefault(BEGUN_IN, metadata.getOrDefault(VERSION, "")).equals("1");
  }

  /** Writes the file atomically, as a checkpoint of the run with the given identity. */
  public void write(Path file, Map<String, Object> runIdentity) {
    new Safetensors(
            tensors,
            new TreeMap<>(
                Map.of(
                    VERSION,
                    Integer.toString(FORMAT_VERSION),
                    EPOCH_ROWS,
                    Integer.toString(epochRows),
                    BEGUN_IN,
                    Integer.toString(ofFirstRelease ? 1 : FORMAT_VERSION),
                    "stages",
                    Json.write(stages),
                    "history",
                    Json.write(history.stream().map(EpochReport::values).toList()),
                    "identity",
                    Json.write(runIdentity))))
        .write(file);
  }

  /**
   * The data's hash and the settings that decide the bits, as they were when the file was written.
   */
  public Map<String, Object> identity() {
    return identity;
  }

  /** The rows of an epoch, by which the stages' positions are counted. */
  public int epochRows() {
    return epochRows;
  }

  /** The stages that have begun, in order. */
  public List<String> stages() {
    return List.copyOf(stages);
  }

  public List<EpochReport> history() {
    return List.copyOf(history);
  }

  public void record(EpochReport report) {
    history.add(report);
  }

  /** A state that replaces what is held of a stage. */
  public SavedState saving(String stage) {
    if (!stages.contains(stage)) {
      stages.add(stage);
    }
    // A ladder may have grown shorter.
    tensors.keySet().removeIf(name -> name.startsWith(stage + ".ladder."));
    return new SavedState(tensors, stage + ".", false);
  }

  /** A state that gives back what is held of a stage, if that stage had begun. */
  public Optional<SavedState> restoring(String stage) {
    return stages.contains(stage)
        ? Optional.of(new SavedState(tensors, stage + ".", true))
        : Optional.empty();
  }
}
