package io.leancd.core;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.core.internal.io.ModelFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/** Saves and loads models as safetensors files, which Python opens in one line. */
public final class ModelFiles {
  private ModelFiles() {}

  /** Writes the file atomically: a failure leaves any earlier file as it was. */
  public static void save(Model model, Path file) {
    ModelFormat.content(model).write(file);
  }

  /**
   * Reads a model. A file with the three tensors and no metadata is a binary RBM.
   *
   * @throws BadInputException naming the file, if it is damaged, not a model, or of a newer format
   */
  public static Model load(Path file) {
    return ModelFormat.read(file);
  }

  /** Writes the bytes of {@link #save}, and leaves the stream open. */
  public static void write(Model model, OutputStream out) throws IOException {
    ModelFormat.content(model).write(out);
  }

  /**
   * As {@link #load}. It reads up to the model's last byte, and leaves the stream open there.
   *
   * @throws IOException only if the stream does
   */
  public static Model read(InputStream in) throws IOException {
    return ModelFormat.read(in, "The stream");
  }

  /**
   * SHA-256 of all weights and biases: equal for models with the same bits, whatever their origin.
   * It is the {@code parameters_sha256} that the command line shows.
   */
  public static String parametersHash(Model model) {
    return ModelFormat.parametersHash(model);
  }

  /**
   * SHA-256 of the same numbers in the order of the file.
   *
   * @deprecated use {@link #parametersHash}, unless you hold values of this
   */
  @Deprecated(since = "0.2.0")
  public static String weightsHash(Model model) {
    return ModelFormat.content(model).tensorHash();
  }
}
