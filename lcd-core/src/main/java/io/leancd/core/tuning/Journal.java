package io.leancd.core.tuning;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import io.leancd.api.AtomicFiles;
import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Settings;
import io.leancd.core.ModelFiles;
import io.leancd.core.internal.share.Portable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A search's results as they come, and the leader's model, kept in a folder if it has one. */
final class Journal {
  private static final ObjectMapper JSON =
      new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);

  /**
   * One line of the file.
   *
   * @param elapsed the seconds of the search so far, over all its sittings
   * @param search a hash of all that decides the results
   */
  record Entry(
      int trial,
      int level,
      int epochs,
      Map<String, Object> settings,
      Outcome outcome,
      double elapsed,
      String search) {}

  private final Optional<Path> folder;
  private final String search;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Model> models = new HashMap<>();
  private Optional<Result> leader = Optional.empty();

  Journal(Optional<Path> folder, String search) {
    this.folder = folder;
    this.search = search;
    folder.map(Journal::file).filter(Files::exists).ifPresent(this::read);
    if (!entries.isEmpty()) {
      folder
          .map(Journal::modelFile)
          .filter(Files::exists)
          .map(ModelFiles::load)
          .ifPresent(model -> models.put(ModelFiles.parametersHash(model), model));
    } else if (folder.map(Journal::modelFile).filter(Files::exists).isPresent()) {
      throw new BadInputException(
          "%s holds a model that a search would replace; name another folder."
              .formatted(folder.get()));
    }
  }

  private static Path file(Path folder) {
    return folder.resolve("trials.jsonl");
  }

  private static Path modelFile(Path folder) {
    return folder.resolve("model.safetensors");
  }

  private void read(Path file) {
    try (MappingIterator<Entry> lines = JSON.readerFor(Entry.class).readValues(file.toFile())) {
      lines.readAll(entries);
    } catch (IOException e) {
      throw new BadInputException(
          "Cannot read the trials in %s; restore that file, or begin again in another folder."
              .formatted(file),
          e);
    }
    if (!entries.stream().allMatch(entry -> search.equals(entry.search()))) {
      throw new BadInputException(
          "%s is from a search with other rows or settings, or from another release. Only the budget may change; undo the rest, or begin again in another folder."
              .formatted(file));
    }
  }

  List<Entry> entries() {
    return List.copyOf(entries);
  }

  double elapsed() {
    return entries.isEmpty() ? 0 : entries.get(entries.size() - 1).elapsed();
  }

  /** How an earlier sitting's run with the same settings ended. */
  Optional<Outcome> outcomeOf(Run run) {
    // As text, since JSON does not keep the type of a number.
    String choice = run.candidate().choice().toString();
    return entries.stream()
        .filter(
            entry ->
                entry.epochs() == run.epochs()
                    && Settings.of(entry.settings()).toString().equals(choice))
        .map(Entry::outcome)
        .findFirst();
  }

  /** Takes a result of an earlier sitting, and says whether it leads. */
  boolean recall(Result result) {
    boolean leads =
        result.mayWin() && leader.filter(best -> Result.RANK.compare(best, result) <= 0).isEmpty();
    if (leads) {
      leader = Optional.of(result);
    }
    return leads;
  }

  /** The line goes first, so that a folder never has a model without its trials. */
  void add(Result result, @Nullable Portable<Model> model, double elapsed) {
    Run run = result.run();
    entries.add(
        new Entry(
            run.trial(),
            run.level(),
            run.epochs(),
            run.candidate().choice().asMap(),
            result.outcome(),
            elapsed,
            search));
    folder.ifPresent(
        path ->
            AtomicFiles.write(
                file(path),
                out -> {
                  for (Entry entry : entries) {
                    out.write(JSON.writeValueAsBytes(entry));
                    out.write('\n');
                  }
                }));
    Optional<Result> before = leader;
    if (recall(result) && model != null) {
      before.ifPresent(beaten -> models.remove(beaten.outcome().parametersSha256()));
      models.put(result.outcome().parametersSha256(), save(model.get()));
    }
  }

  /** The winner's model, which is trained again if a kill came before it was saved. */
  Model conclude(Result winner, Supplier<Model> training) {
    return save(
        Objects.requireNonNullElseGet(models.get(winner.outcome().parametersSha256()), training));
  }

  private Model save(Model model) {
    folder.ifPresent(path -> ModelFiles.save(model, modelFile(path)));
    return model;
  }
}
