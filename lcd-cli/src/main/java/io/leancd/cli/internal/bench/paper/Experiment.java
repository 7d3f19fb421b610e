package io.leancd.cli.internal.bench.paper;

import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.api.TrainingSettings;
import io.leancd.cli.internal.bench.Bench;
import io.leancd.core.Training;
import io.leancd.datasets.DataLoader;
import io.leancd.datasets.DataSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Three rows of the paper's Table 1 or 2: one data set, at each k.
 *
 * @param file its place in the data folder; empty if it is not public
 * @param reading the settings by which the file becomes the paper's rows
 * @param published for each k, the paper's speed-ups in the order of its columns
 */
record Experiment(
    String name,
    boolean gaussian,
    String file,
    Map<String, Object> reading,
    int rows,
    int hidden,
    int epochs,
    List<String> published) {
  private static final String MNIST = "mnist/train-images-idx3-ubyte.gz";
  private static final String ABALONE = "abalone/abalone.data";

  static final List<Experiment> ALL =
      List.of(
          binary(
              "abalone",
              ABALONE,
              Map.of("label", "9", "drop", "1", "binarize", "threshold"),
              2100,
              25,
              500,
              "0.87 0.83 0.74 1.04 1.10",
              "0.67 1.06 0.57 1.12 1.27",
              "0.63 1.12 0.54 1.15 1.31"),
          binary(
              "20news",
              "20news/20news_w100.mat",
              Map.of("variable", "documents", "samples", "columns", "shuffle", true),
              8500,
              500,
              100,
              "1.13 1.19 1.34 1.45 1.21",
              "1.60 1.87 1.98 1.92 1.83",
              "1.73 2.14 2.17 2.16 2.11"),
          binary(
              "mnist",
              MNIST,
              Map.of("binarize", "threshold"),
              50000,
              500,
              20,
              "1.08 1.22 1.28 1.34 1.17",
              "1.16 2.36 2.35 2.49 2.29",
              "1.15 2.72 2.55 3.29 3.02"),
          binary(
              "f-mnist",
              MNIST,
              Map.of("binarize", "threshold", "flip", true),
              50000,
              500,
              20,
              "1.24 1.17 1.51 1.22 1.15",
              "2.01 2.59 2.51 2.71 2.75",
              "2.26 3.45 3.09 3.47 4.01"),
          binary(
              "caltech",
              "caltech101/caltech101_silhouettes_28_split1.mat",
              Map.of("variable", "train_data"),
              4100,
              500,
              300,
              "0.98 1.22 1.19 1.22 1.08",
              "1.01 2.51 2.29 2.47 2.58",
              "0.96 3.04 2.73 3.56 3.54"),
          binary("micro-norb", "", Map.of(), 15000, 500, 100),
          gaussian(
              "abalone",
              ABALONE,
              Map.of("label", "9", "drop", "1"),
              2100,
              25,
              500,
              "1.04 1.00 1.04",
              "1.08 0.97 1.07",
              "1.08 0.97 1.09"),
          gaussian("financial", "", Map.of(), 3100, 35, 500),
          gaussian(
              "mnist",
              MNIST,
              Map.of("scale", true),
              50000,
              500,
              20,
              "1.00 0.99 1.19",
              "1.44 1.41 1.27",
              "1.56 1.41 1.53"),
          gaussian(
              "f-mnist",
              MNIST,
              Map.of("scale", true, "flip", true),
              50000,
              500,
              20,
              "1.03 0.96 1.18",
              "1.44 1.49 1.60",
              "1.59 1.67 1.53"),
          gaussian(
              "cbcl",
              "cbcl/facesCBCL.mat",
              Map.of("variable", "X"),
              2000,
              400,
              500,
              "1.16 1.18 1.19",
              "1.46 1.42 1.46",
              "1.48 1.64 1.58"),
          gaussian(
              "olivetti",
              "olivetti/olivettifaces.mat",
              Map.of("variable", "faces", "samples", "columns"),
              384,
              500,
              300,
              "1.27 1.20 1.28",
              "1.59 1.75 1.76",
              "1.97 2.05 2.46"));

  private static Experiment binary(
      String name,
      String file,
      Map<String, Object> reading,
      int rows,
      int hidden,
      int epochs,
      String... published) {
    return new Experiment(name, false, file, reading, rows, hidden, epochs, List.of(published));
  }

  private static Experiment gaussian(
      String name,
      String file,
      Map<String, Object> reading,
      int rows,
      int hidden,
      int epochs,
      String... published) {
    return new Experiment(
        "gaussian-" + name, true, file, reading, rows, hidden, epochs, List.of(published));
  }

  List<Integer> steps() {
    return List.of(gaussian ? 2 : 1, 5, 10);
  }

  int batch() {
    return name.endsWith("olivetti") ? 64 : 100;
  }

  /** The paper's speed-up, where it gives one. Its one column for PCD is the adaptive sampler. */
  Optional<String> published(String trainer, String way, int k) {
    List<String> columns =
        gaussian
            ? List.of("cd pdp", "cd combined", "cd adaptive")
            : List.of("cd bound", "cd pdp", "cd combined", "cd adaptive", "pcd adaptive");
    int column = columns.indexOf(trainer + " " + way);
    return column < 0
        ? Optional.empty()
        : Optional.of(published.get(steps().indexOf(k)).split(" ", -1)[column]);
  }

  /** The paper's plain gradient ascent, on the first rows of the data. */
  Training training(Bench bench, Path folder, int firstRows) {
    Settings data =
        Settings.of(Map.of("data", reading))
            .with(DataSettings.PATH, folder.resolve(file).toString())
            .with(DataSettings.ROWS, firstRows)
            .with(DataSettings.STANDARDIZE, gaussian);
    return Training.on(
            DataLoader.create(bench.plugins(), Monitor.SILENT).forTraining(data).training())
        .plugins(bench.plugins())
        .settings(bench.settings().filter(TrainingSettings.THREADS.key()::equals))
        .set("visible", gaussian ? "gaussian" : "binary")
        .set("hidden", hidden)
        .set("batch", batch())
        .set("rate", gaussian ? 0.0005 : 0.01)
        .set("step-size", "constant")
        .set("optimizer", "sgd")
        .set("momentum", 0)
        .set("centering", false)
        .set("monitor.rows", 0);
  }
}
