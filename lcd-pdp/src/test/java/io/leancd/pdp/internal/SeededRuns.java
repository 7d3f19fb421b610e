package io.leancd.pdp.internal;

import io.leancd.api.HiddenType;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.core.Lcd;
import io.leancd.core.ModelFiles;
import io.leancd.core.Training;
import io.leancd.core.testing.Fixtures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Seeded trainings over awkward shapes, every unit type and every kind of update. */
final class SeededRuns {
  private static final int[] SIZES = {1, 7, 63, 65};

  private SeededRuns() {}

  static List<Training> all() {
    Random random = new Random(1);
    List<Training> runs = new ArrayList<>();
    for (int visible : SIZES) {
      for (int hidden : SIZES) {
        runs.add(
            run(
                visible,
                hidden,
                (runs.size() + runs.size() / 4) % 4,
                1 + random.nextInt(40),
                random));
      }
    }
    for (int kind = 0; kind < 4; kind++) {
      runs.add(wide(kind, random));
    }
    // Gaussian rows, of kind 2, cannot have continuous hidden units.
    for (HiddenType type : List.of(HiddenType.GAUSSIAN, HiddenType.RELU, HiddenType.DRELU)) {
      for (int kind : new int[] {0, 1, 3}) {
        runs.add(wide(kind, random).hiddenType(type).set("init.deviation", 0.1));
      }
    }
    return runs;
  }

  /** Large enough that three threads share both the chains and the update. */
  static Training wide(int kind, Random random) {
    return run(193, 129, kind, 131, random)
        .set("epochs", 1)
        .set("k", 2)
        .set("pcd.lifetime", 2)
        .set("trainer", kind % 2 == 0 ? "cd" : "pcd");
  }

  private static Training run(int visible, int hidden, int kind, int batch, Random random) {
    int rows = 2 * batch + 3;
    long seed = random.nextLong();
    Training training =
        switch (kind) {
          case 0 ->
              Training.on(
                  Fixtures.data(Units.binary(visible), rows, seed)
                      .withWeights(random.doubles(rows, 0.1, 1).toArray()));
          case 1 -> Training.on(Fixtures.probabilities(visible, rows, seed));
          case 2 ->
              Training.on(Fixtures.rows(Units.gaussian(visible, 1), rows, seed))
                  .set("visible", "gaussian");
          default ->
              Training.on(
                  Fixtures.data(
                      Units.categorical(
                          visible < 8 ? List.of(visible) : List.of(5, visible - 26, 21)),
                      rows,
                      seed));
        };
    List<Map<String, Object>> updates =
        List.of(
            Map.of("momentum", 0),
            Map.of("momentum", 0.9, "weight-decay", 0.01),
            Map.of("optimizer", "adam", "l1-squared", 0.1));
    return training
        .settings(Settings.of(updates.get(random.nextInt(updates.size()))))
        .settings(
            Settings.of(
                Map.of(
                    "seed",
                    seed,
                    "hidden",
                    hidden,
                    "batch",
                    batch,
                    "chains",
                    1 + random.nextInt(2 * batch),
                    "epochs",
                    2,
                    "k",
                    1 + random.nextInt(4),
                    "trainer",
                    random.nextBoolean() ? "cd" : "pcd",
                    "centering",
                    random.nextBoolean(),
                    "init.deviation",
                    List.of(0.0, 0.01, kind == 2 ? 0.05 : 2).get(random.nextInt(3)))));
  }

  static List<String> hashes(String sampler, int threads) {
    return all().stream()
        .map(
            run ->
                ModelFiles.weightsHash(run.set("sampler", sampler).set("threads", threads).run()))
        .toList();
  }

  /** Prints the backend and then the hashes, for a test in another JVM to compare. */
  public static void main(String[] samplers) {
    System.out.println(Lcd.backend());
    for (String sampler : samplers) {
      hashes(sampler, 2).forEach(System.out::println);
    }
  }
}
