package io.leancd.cli.internal.use;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.cli.internal.Outcome;
import io.leancd.core.ModelFiles;
import io.leancd.core.testing.Fixtures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportCommandTest {
  /** An array of float64, with its shape as Python writes it. */
  private record Array(String name, String shape, double... cells) {}

  private static final Array VISIBLE = new Array("a", "(3,)", 0.5, -0.5, 0);
  private static final Array HIDDEN = new Array("b", "(1, 2)", -1, 0.25);
  private static final Array WEIGHTS = new Array("W", "(3, 2)", 1, -1, 2, 0.5, -1.5, 1);
  private static final Array TRANSPOSED = new Array("W", "(2, 3)", 1, 2, -1.5, -1, 0.5, 1);

  @TempDir Path folder;

  private Path npz(Array... arrays) throws IOException {
    Path file = folder.resolve("weights.npz");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Array array : arrays) {
        String header =
            "%-117s\n"
                .formatted(
                    "{'descr': '<f8', 'fortran_order': False, 'shape': " + array.shape + ", }");
        ByteBuffer bytes =
            ByteBuffer.allocate(128 + 8 * array.cells.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes
            .put("\223NUMPY\1\0".getBytes(StandardCharsets.ISO_8859_1))
            .putShort((short) header.length());
        bytes.put(header.getBytes(StandardCharsets.US_ASCII)).asDoubleBuffer().put(array.cells);
        zip.putNextEntry(new ZipEntry(array.name + ".npy"));
        zip.write(bytes.array());
      }
    }
    return file;
  }

  private Outcome importNamed(Path file, Object... more) {
    Stream<Object> named =
        Stream.of("import", file, "--weights", "W", "--visible-bias", "a", "--hidden-bias", "b");
    return new Scratch(folder)
        .run("m.safetensors", Stream.concat(named, Stream.of(more)).toArray());
  }

  private Rbm imported() {
    return ModelFiles.load(folder.resolve("m.safetensors")).bottom();
  }

  @Test
  void takesTheMatrixEitherWayRound() throws IOException {
    for (Array matrix : List.of(WEIGHTS, TRANSPOSED)) {
      importNamed(npz(matrix, VISIBLE, HIDDEN)).succeeded();
      assertThat(imported()).isEqualTo(Fixtures.T);
    }
  }

  @Test
  void knowsTheNamesAndTheOrderOfScikitLearn() throws IOException {
    Path file =
        npz(
            new Array("components_", "(2, 2)", 1, 2, 3, 4),
            new Array("intercept_visible_", "(2,)", 5, 6),
            new Array("intercept_hidden_", "(2,)", 7, 8));
    new Scratch(folder).run("m.safetensors", "import", file).succeeded();
    assertThat(imported())
        .isEqualTo(
            new Rbm(
                Units.binary(2),
                new float[][] {{1, 3}, {2, 4}},
                new float[] {5, 6},
                new float[] {7, 8}));
  }

  @Test
  void asksWhichWayRoundASquareMatrixIs() throws IOException {
    Path file = npz(new Array("W", "(2, 2)", 1, 2, 3, 4), new Array("a", "(2,)", 0, 0), HIDDEN);
    importNamed(file).refused("square", "--weight-rows");
    importNamed(file, "--weight-rows", "visible").succeeded();
    assertThat(imported().weight(0, 1)).isEqualTo(2);
    importNamed(file, "--weight-rows", "hidden").succeeded();
    assertThat(imported().weight(0, 1)).isEqualTo(3);
  }

  @Test
  void takesOtherUnits() throws IOException {
    Path file = npz(WEIGHTS, VISIBLE, HIDDEN);
    importNamed(file, "--visible", "gaussian", "--sigma", 2).succeeded();
    assertThat(imported().visible()).isEqualTo(Units.gaussian(3, 2));
    importNamed(file, "--visible", "categorical", "--categories", "1,2").succeeded();
    assertThat(imported().visible()).isEqualTo(Units.categorical(List.of(1, 2)));
    importNamed(file, "--visible", "categorical", "--categories", 2).refused("3 visible units");
    importNamed(file, "--sigma", 2).refused("--visible gaussian");
  }

  @Test
  void saysWhatTheFileHolds() throws IOException {
    Scratch scratch = new Scratch(folder);
    scratch
        .run("m.safetensors", "import", npz(WEIGHTS, VISIBLE, HIDDEN))
        .refused("W (3 x 2)", "--weights");
    importNamed(npz(WEIGHTS, VISIBLE)).refused("'b'", "W");
    importNamed(npz(WEIGHTS, VISIBLE, new Array("b", "(1,)", 0))).refused("3 x 2", "1 hidden");
    importNamed(npz(WEIGHTS, VISIBLE, new Array("b", "(2,)", 0, Double.NaN))).refused("finite");
    importNamed(scratch.write("rows.csv", "1,2")).refused("rows.csv");
    importNamed(scratch.path("absent.npz")).refused("no such file");
    assertThat(scratch.path("m.safetensors")).doesNotExist();
  }
}
