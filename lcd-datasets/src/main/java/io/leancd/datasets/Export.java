package io.leancd.datasets;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Floats;
import io.leancd.api.AtomicFiles;
import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.datasets.internal.Carried;
import io.leancd.datasets.internal.load.Recipe;
import io.leancd.datasets.internal.write.NpzOutput;
import io.leancd.datasets.internal.write.Sheet;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a model's parameters with the names of its columns, for other programs. Immutable. */
public final class Export {
  private final Model model;
  private final Map<String, float[]> figures;

  private final boolean spins;

  private Export(Model model, Map<String, float[]> figures, boolean spins) {
    this.spins = spins;
    this.model = model;
    this.figures = figures;
  }

  public static Export of(Model model) {
    return new Export(model, Map.of(), false);
  }

  /** This export with an RBM's {@linkplain Rbm#inZeroSumGauge weights in the zero-sum gauge}. */
  public Export inZeroSumGauge() {
    if (model.layers().size() > 1 || model.bottom().visible().categories().isEmpty()) {
      throw new BadInputException(
          "Only an RBM of categories has a zero-sum gauge; export the weights as they are.");
    }
    return new Export(
        Model.of(model.bottom().inZeroSumGauge()).withMetadata(model.metadata()), figures, spins);
  }

  /** This export with an RBM's parameters in the {@linkplain Spins spin convention}. */
  public Export inSpins() {
    if (model.layers().size() > 1) {
      throw new BadInputException(
          "Only an RBM has a spin convention; export a stack's weights as they are.");
    }
    return spins
        ? this
        : new Export(
            Model.of(Spins.fromBits(model.bottom())).withMetadata(model.metadata()), figures, true);
  }

  /** This export with one more figure for each of the lowest hidden units. */
  public Export with(String name, double[] figure) {
    if (figure.length != model.bottom().hiddenSize()) {
      throw new BadInputException(
          "There are %d figures for %d hidden units; give one for each."
              .formatted(figure.length, model.bottom().hiddenSize()));
    }
    Map<String, float[]> more = new LinkedHashMap<>(figures);
    more.put(name, Floats.toArray(Doubles.asList(figure)));
    return new Export(model, more, spins);
  }

  /** Writes arrays to an .npz file, or an RBM as a table to a .csv or .tsv file. */
  public void write(Path file) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    if (name.endsWith(".npz")) {
      AtomicFiles.write(file, this::writeArrays);
    } else if (!name.matches(".*\\.[ct]sv(\\.gz)?")) {
      throw new BadInputException(
          "Cannot tell what to write to %s; end its name in .npz, .csv or .tsv.".formatted(file));
    } else if (model.layers().size() > 1) {
      throw new BadInputException("One table cannot hold a stack's layers; write an .npz file.");
    } else {
      writeTable(DataWriter.to(file));
    }
  }

  private void writeArrays(OutputStream out) throws IOException {
    Units units = model.bottom().visible();
    try (NpzOutput arrays = new NpzOutput(out)) {
      for (int layer = 0; layer < model.layers().size(); layer++) {
        Rbm rbm = model.layers().get(layer);
        String prefix = model.layers().size() == 1 ? "" : "layers." + layer + ".";
        arrays.matrix(prefix + "weights", rbm.weights());
        arrays.vector(prefix + "visible_bias", rbm.visibleBias());
        arrays.vector(prefix + "hidden_bias", rbm.hiddenBias());
      }
      for (Map.Entry<String, float[]> row : potential().entrySet()) {
        arrays.vector(row.getKey(), row.getValue());
      }
      arrays.integers("spins", List.of(spins ? 1 : 0));
      arrays.bytes(
          "hidden_type", model.bottom().hiddenType().toString().getBytes(StandardCharsets.UTF_8));
      arrays.texts("unit_names", Preprocessing.of(model).unitNames());
      String preprocessing = model.metadata().get(Preprocessing.METADATA_KEY);
      if (preprocessing != null) {
        arrays.bytes(Preprocessing.METADATA_KEY, preprocessing.getBytes(StandardCharsets.UTF_8));
      }
      arrays.integers("target_classes", List.of(units.classes()));
      if (!units.categories().isEmpty()) {
        arrays.integers("categories", units.withoutClasses().categories());
      }
      if (units.isContinuous()) {
        arrays.vector(
            "sigma",
            Floats.toArray(
                IntStream.range(0, units.withoutClasses().size()).mapToObj(units::sigma).toList()));
      }
      for (Map.Entry<String, float[]> figure : figures.entrySet()) {
        arrays.vector(figure.getKey(), figure.getValue());
      }
    }
  }

  private Map<String, float[]> potential() {
    Map<String, float[]> named = new LinkedHashMap<>();
    List<String> names = model.bottom().hiddenType().parameters();
    for (float[] row : model.bottom().potential()) {
      named.put(names.get(named.size()), row);
    }
    return named;
  }

  /** A row for each visible unit, and then one for each figure of the hidden units. */
  private void writeTable(DataWriter writer) {
    Rbm rbm = model.bottom();
    Units units = rbm.visible();
    Map<String, float[]> below = new LinkedHashMap<>(Map.of("hidden_bias", rbm.hiddenBias()));
    below.putAll(potential());
    below.putAll(figures);
    List<float[]> rows =
        Stream.concat(Arrays.stream(rbm.weights()), below.values().stream()).toList();
    List<String> rowNames =
        Stream.concat(Preprocessing.of(model).unitNames().stream(), below.keySet().stream())
            .toList();
    List<String> own =
        units.isContinuous() ? List.of("visible_bias", "sigma") : List.of("visible_bias");
    List<String> names =
        Stream.concat(Recipe.featureNames(rbm.hiddenSize()).stream(), own.stream()).toList();
    float[] bias = rbm.visibleBias();
    writer.write(
        new Sheet(
            rows.size(),
            List.of(new Carried("unit", rowNames)),
            List.of(),
            names,
            Optional.empty(),
            false,
            sink -> {
              for (int row = 0; row < rows.size(); row++) {
                double[] cells =
                    Arrays.copyOf(Doubles.toArray(Floats.asList(rows.get(row))), names.size());
                @Nullable String[] known = new String[cells.length];
                for (int column = rbm.hiddenSize(); column < cells.length; column++) {
                  if (row >= bias.length) {
                    known[column] = "";
                  } else {
                    cells[column] = column == rbm.hiddenSize() ? bias[row] : units.sigma(row);
                  }
                }
                sink.accept(row, cells, known);
              }
            }));
  }
}
