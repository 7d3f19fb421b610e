package io.leancd.datasets.internal.load;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The data sets of the Lean Contrastive Divergence paper that are public. */
public final class Catalog {
  /**
   * A file's place under the data folder, the SHA-256 of its unpacked content, and its public
   * address.
   */
  public record Item(String path, String sha256, String address) {}

  /** A part's file, its file of labels if it has one, and how to read it. */
  public record Part(List<Item> items, Map<String, Object> settings) {}

  /**
   * A set, whose first part is meant when none is named. {@code forBits} prepares it for binary
   * units.
   */
  public record Entry(
      String name,
      String summary,
      Map<String, Object> forBits,
      List<Map.Entry<String, Part>> parts) {
    public List<Item> items() {
      return parts.stream().flatMap(part -> part.getValue().items().stream()).distinct().toList();
    }
  }

  private static final String PMTK = "https://raw.githubusercontent.com/probml/pmtkdata/master/";
  private static final Map<String, Object> CUT = Map.of("binarize", "threshold");
  private static final Map<String, Object> SCALE = Map.of("scale", true);
  private static final Item CALTECH =
      new Item(
          "caltech101/caltech101_silhouettes_28_split1.mat",
          "eb6735e8d84b1850fabc5590124aab1755e90c9fd28123585324398405e1e42a",
          "https://people.cs.umass.edu/~marlin/data/caltech101_silhouettes_28_split1.mat");

  public static final List<Entry> ENTRIES =
      List.of(
          new Entry(
              "mnist", "Handwritten digits, 28x28 (LeCun, Cortes, Burges)", CUT, mnist(Map.of())),
          new Entry("f-mnist", "MNIST with 0 and 1 swapped", CUT, mnist(Map.of("flip", true))),
          new Entry(
              "caltech101",
              "Silhouettes, 28x28 (Marlin et al.)",
              Map.of(),
              List.of(
                  caltech("train", "train"),
                  caltech("validation", "val"),
                  caltech("test", "test"))),
          new Entry(
              "20news",
              "100 words in 16242 postings, shuffled (Roweis)",
              Map.of(),
              whole(
                  new Item(
                      "20news/20news_w100.mat",
                      "6667c5459e22eb544a854bff1443edaaea71735cf1af7b12cc5d986e74af7064",
                      PMTK + "20news_w100/20news_w100.mat"),
                  Map.of(
                      "variable",
                      "documents",
                      "samples",
                      "columns",
                      "shuffle",
                      true,
                      "label-file",
                      "newsgroups"))),
          new Entry(
              "abalone",
              "8 measures of 4177 abalones (Nash et al., UCI)",
              CUT,
              whole(
                  new Item(
                      "abalone/abalone.data",
                      "de37cdcdcaaa50c309d514f248f7c2302a5f1f88c168905eba23fe2fbc78449f",
                      "https://archive.ics.uci.edu/ml/machine-learning-databases/abalone/abalone.data"),
                  Map.of("label", "1", "columns", "2-9"))),
          new Entry(
              "cbcl",
              "2429 faces, 19x19 (MIT CBCL)",
              SCALE,
              whole(
                  new Item(
                      "cbcl/facesCBCL.mat",
                      "ec1057c969c13acd218b8817a1b7cd473a8d8bb01046451bc4d3ef0d85bd13cf",
                      PMTK + "facesCBCL/facesCBCL.mat"),
                  Map.of("variable", "X"))),
          new Entry(
              "olivetti",
              "400 faces, 64x64 (AT&T Laboratories Cambridge)",
              SCALE,
              whole(
                  new Item(
                      "olivetti/olivettifaces.mat",
                      "b612fb967f2dc77c9c62d3e1266e0c73d5fca46a4b8906c18e454d41af987794",
                      "https://ndownloader.figshare.com/files/5976027"),
                  Map.of(
                      "variable",
                      "faces",
                      "samples",
                      "columns",
                      "image",
                      "64x64",
                      "pixel-order",
                      "columns"))));

  private Catalog() {}

  private static List<Map.Entry<String, Part>> whole(Item item, Map<String, Object> settings) {
    return List.of(Map.entry("train", new Part(List.of(item), settings)));
  }

  private static Map.Entry<String, Part> caltech(String part, String prefix) {
    return Map.entry(
        part,
        new Part(
            List.of(CALTECH),
            Map.of(
                "variable",
                prefix + "_data",
                "label-file",
                prefix + "_labels",
                "samples",
                "rows",
                "image",
                "28x28",
                "pixel-order",
                "columns")));
  }

  private static List<Map.Entry<String, Part>> mnist(Map<String, Object> settings) {
    return List.of(
        Map.entry(
            "train",
            new Part(
                List.of(
                    mnist(
                        "train-images-idx3",
                        "ba891046e6505d7aadcbbe25680a0738ad16aec93bde7f9b65e87a2fc25776db"),
                    mnist(
                        "train-labels-idx1",
                        "65a50cbbf4e906d70832878ad85ccda5333a97f0f4c3dd2ef09a8a9eef7101c5")),
                settings)),
        Map.entry(
            "test",
            new Part(
                List.of(
                    mnist(
                        "t10k-images-idx3",
                        "0fa7898d509279e482958e8ce81c8e77db3f2f8254e26661ceb7762c4d494ce7"),
                    mnist(
                        "t10k-labels-idx1",
                        "ff7bcfd416de33731a308c3f266cc351222c34898ecbeaf847f06e48f7ec33f2")),
                settings)));
  }

  private static Item mnist(String stem, String sha256) {
    String name = stem + "-ubyte.gz";
    return new Item(
        "mnist/" + name, sha256, "https://ossci-datasets.s3.amazonaws.com/mnist/" + name);
  }

  public static Optional<Entry> find(String name) {
    return ENTRIES.stream().filter(entry -> entry.name().equalsIgnoreCase(name)).findFirst();
  }
}
