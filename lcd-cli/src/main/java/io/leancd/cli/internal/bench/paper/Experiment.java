package io.leancd.cli.internal.bench.paper;

import java.util.List;
import java.util.Optional;

/**
 * Three rows of the paper's Table 1 or 2: one data set, at each k.
 *
 * @param set the named data set, which two of the paper's are not
 * @param published the paper's speed-ups, a row for each k, in the order of its columns
 */
record Experiment(
    boolean gaussian, String set, int rows, int hidden, int epochs, List<String> published) {
  static final Experiment MNIST =
      binary(
          "mnist",
          50000,
          500,
          20,
          "1.08 1.22 1.28 1.34 1.17",
          "1.16 2.36 2.35 2.49 2.29",
          "1.15 2.72 2.55 3.29 3.02");

  static final List<Experiment> ALL =
      List.of(
          binary(
              "abalone",
              2100,
              25,
              500,
              "0.87 0.83 0.74 1.04 1.10",
              "0.67 1.06 0.57 1.12 1.27",
              "0.63 1.12 0.54 1.15 1.31"),
          binary(
              "20news",
              8500,
              500,
              100,
              "1.13 1.19 1.34 1.45 1.21",
              "1.60 1.87 1.98 1.92 1.83",
              "1.73 2.14 2.17 2.16 2.11"),
          MNIST,
          binary(
              "f-mnist",
              50000,
              500,
              20,
              "1.24 1.17 1.51 1.22 1.15",
              "2.01 2.59 2.51 2.71 2.75",
              "2.26 3.45 3.09 3.47 4.01"),
          binary(
              "caltech101",
              4100,
              500,
              300,
              "0.98 1.22 1.19 1.22 1.08",
              "1.01 2.51 2.29 2.47 2.58",
              "0.96 3.04 2.73 3.56 3.54"),
          binary("micro-norb", 15000, 500, 100),
          gaussian("abalone", 2100, 25, 500, "1.04 1.00 1.04", "1.08 0.97 1.07", "1.08 0.97 1.09"),
          gaussian("financial", 3100, 35, 500),
          gaussian("mnist", 50000, 500, 20, "1.00 0.99 1.19", "1.44 1.41 1.27", "1.56 1.41 1.53"),
          gaussian("f-mnist", 50000, 500, 20, "1.03 0.96 1.18", "1.44 1.49 1.60", "1.59 1.67 1.53"),
          gaussian("cbcl", 2000, 400, 500, "1.16 1.18 1.19", "1.46 1.42 1.46", "1.48 1.64 1.58"),
          gaussian(
              "olivetti", 384, 500, 300, "1.27 1.20 1.28", "1.59 1.75 1.76", "1.97 2.05 2.46"));

  private static Experiment binary(
      String set, int rows, int hidden, int epochs, String... published) {
    return new Experiment(false, set, rows, hidden, epochs, List.of(published));
  }

  private static Experiment gaussian(
      String set, int rows, int hidden, int epochs, String... published) {
    return new Experiment(true, set, rows, hidden, epochs, List.of(published));
  }

  String name() {
    return gaussian ? "gaussian-" + set : set;
  }

  List<Integer> steps() {
    return List.of(gaussian ? 2 : 1, 5, 10);
  }

  int batch() {
    return set.equals("olivetti") ? 64 : 100;
  }

  /** The paper's speed-up, where it gives one. Its one column for PCD is the adaptive sampler. */
  Optional<Double> published(String trainer, String sampler, int k) {
    List<String> columns =
        gaussian
            ? List.of("cd pdp", "cd combined", "cd adaptive")
            : List.of("cd bound", "cd pdp", "cd combined", "cd adaptive", "pcd adaptive");
    return Optional.of(columns.indexOf(trainer + " " + sampler))
        .filter(column -> column >= 0)
        .map(column -> Double.valueOf(published.get(steps().indexOf(k)).split(" ", -1)[column]));
  }
}
