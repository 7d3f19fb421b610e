package io.leancd.cli.internal.bench.density;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * One of the density-estimation benchmarks of Lowd and Davis (2010) and Van Haaren and Davis
 * (2012).
 *
 * @param published the best test log-likelihood in the three papers that are named here
 */
record DensitySet(String name, double published, String source) {
  private static final String ROOSHENAS = "Rooshenas and Lowd 2014";
  private static final String DI_MAURO = "Di Mauro et al. 2021";
  private static final String CURVATURE =
      "A Compositional Theory of Curvature in Probabilistic Circuits, 2026";

  static final List<DensitySet> ALL =
      List.of(
          new DensitySet("nltcs", -6.00, ROOSHENAS),
          new DensitySet("msnbc", -6.04, ROOSHENAS),
          new DensitySet("kdd", -2.12, DI_MAURO),
          new DensitySet("plants", -11.99, DI_MAURO),
          new DensitySet("baudio", -39.62, CURVATURE),
          new DensitySet("jester", -52.51, DI_MAURO),
          new DensitySet("accidents", -26.32, ROOSHENAS),
          new DensitySet("tretail", -10.79, DI_MAURO),
          new DensitySet("pumsb_star", -21.72, ROOSHENAS),
          new DensitySet("kosarek", -10.59, CURVATURE),
          new DensitySet("book", -34.14, ROOSHENAS),
          new DensitySet("cwebkb", -151.84, ROOSHENAS),
          new DensitySet("c20ng", -151.47, ROOSHENAS),
          new DensitySet("bbc", -237.42, DI_MAURO),
          new DensitySet("ad", -13.45, DI_MAURO));

  /** The file of the train, valid or test rows, packed or not. */
  Optional<Path> find(String part, List<Path> files) {
    String plain = "%s.%s.data".formatted(name, part);
    return files.stream()
        .filter(file -> file.endsWith(plain) || file.endsWith(plain + ".gz"))
        .findFirst();
  }
}
