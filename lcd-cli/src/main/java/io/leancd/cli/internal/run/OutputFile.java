package io.leancd.cli.internal.run;

import io.leancd.api.AtomicFiles;
import io.leancd.api.BadInputException;
import io.leancd.api.LcdException;
import io.leancd.cli.internal.ModelArgument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/** Checks a file that a command will write, before the work and not after it. */
public record OutputFile(String option, Path path) {
  public OutputFile(Path path) {
    this("--out", path);
  }

  /** Refuses a folder, a file in no folder, and the files of which a run consists. */
  public OutputFile requireWritable() {
    Path folder = path.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(path)) {
      throw new BadInputException("%s %s is a folder; name a file.".formatted(option, path));
    }
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw new BadInputException(
          "%s %s is a device or a pipe; name a plain file.".formatted(option, path));
    }
    if (!Files.isDirectory(folder)) {
      throw new BadInputException(
          "There is no folder %s; make it, or give %s a file in a folder that exists."
              .formatted(folder, option));
    }
    if (!Files.isWritable(folder)) {
      throw new LcdException(
          "The folder %s is read-only; give another %s.".formatted(folder, option));
    }
    RunFolder run = new RunFolder(folder);
    if (run.hasTrained()
        && run.ownFiles().stream()
            .anyMatch(own -> own.equals(path.toAbsolutePath()) || isSame(own))) {
      throw refusal("a file of the run in " + folder);
    }
    return this;
  }

  /** Refuses any of these files, under whatever name. */
  public OutputFile sparing(Collection<Path> inputs) {
    return sparing("the input", inputs);
  }

  /** Refuses a model, whatever else its run was made from, and any other model. */
  public OutputFile sparingTheRunOf(Path model) {
    sparing(List.of(model));
    try {
      sparingTheDataOf(new RunFolder(model.toRealPath().resolveSibling("")));
    } catch (IOException e) {
      throw RunFolder.unwritable(model, e);
    }
    if (ModelArgument.isModel(path)) {
      throw refusal("a model");
    }
    return this;
  }

  public OutputFile sparingTheDataOf(RunFolder run) {
    if (!Files.exists(path) || !run.hasTrained()) {
      return this;
    }
    return sparing("the run's data", run.readConfig().dataFiles());
  }

  /** Refuses a file that has content, unless an earlier output of this kind may be what it is. */
  public OutputFile replacingOnly(String what, Predicate<Path> isOfThatKind) {
    if (path.toFile().length() > 0 && !isOfThatKind.test(path)) {
      throw refusal("a file that is not " + what);
    }
    return this;
  }

  private OutputFile sparing(String what, Collection<Path> files) {
    for (Path file : files) {
      if (isSame(file)) {
        throw refusal(what + " " + file);
      }
    }
    return this;
  }

  private BadInputException refusal(String what) {
    return new BadInputException(
        "%s %s would overwrite %s; name another file.".formatted(option, path, what));
  }

  private boolean isSame(Path other) {
    try {
      return Files.exists(path) && Files.exists(other) && Files.isSameFile(path, other);
    } catch (IOException e) {
      throw new LcdException(
          "Cannot compare %s with %s (%s); check their permissions."
              .formatted(path, other, AtomicFiles.reason(e)),
          e);
    }
  }
}
