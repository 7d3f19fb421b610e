package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Floats;
import io.leancd.api.BadInputException;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Monitor;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.api.spi.Plugins;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.io.TempDir;

/** Writes small files, loads them, and keeps what the loader said. */
abstract class Fixture {
  @TempDir Path folder;
  final List<String> notes = new ArrayList<>();
  final List<String> warnings = new ArrayList<>();
  final Monitor monitor =
      new Monitor() {
        @Override
        public void note(String message) {
          notes.add(message);
        }

        @Override
        public void warning(String message) {
          warnings.add(message);
        }
      };
  final DataLoader loader = DataLoader.create(Plugins.installed(), monitor);

  Path file(String name, String text) {
    return file(name, text.getBytes(StandardCharsets.UTF_8));
  }

  Path file(String name, byte[] bytes) {
    try {
      return Files.write(folder.resolve(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path csv(String text) {
    return file("table.csv", text);
  }

  /** Options are "key=value", or "key" for true, without "data.". */
  static Settings settings(Object path, String... options) {
    Settings settings = Settings.defaults().with(DataSettings.PATH, path.toString());
    for (String option : options) {
      String[] parts = option.split("=", 2);
      settings =
          settings.with(
              parts[0].equals("visible") ? parts[0] : "data." + parts[0],
              parts.length == 1 ? "true" : parts[1]);
    }
    return settings;
  }

  Data load(Object path, String... options) {
    return loader.forTraining(settings(path, options)).training();
  }

  /** A file's numbers as they are. */
  float[][] raw(Object path, String... options) {
    return cells(
        load(
            path,
            Stream.concat(Stream.of("visible=gaussian", "standardize=false"), Stream.of(options))
                .toArray(String[]::new)));
  }

  static float[][] cells(DataSet data) {
    float[][] cells = new float[data.rows()][data.columns()];
    for (int row = 0; row < cells.length; row++) {
      data.copyValues(row, cells[row]);
    }
    return cells;
  }

  /** Rows written as "1 0; 0 1". */
  static float[][] rows(String text) {
    return Stream.of(text.split(";"))
        .map(row -> Floats.toArray(Stream.of(row.strip().split(" +")).map(Float::valueOf).toList()))
        .toArray(float[][]::new);
  }

  static Model model(Units units) {
    return Model.of(
        new Rbm(units, new float[units.size()][1], new float[units.size()], new float[1]));
  }

  /** A model as training on this file would leave it, but for its weights. */
  Model trainedOn(Path file, String... options) {
    Data data = load(file, options);
    int size = data.columns() - data.classes();
    List<Integer> states = data.preprocessing().alphabets().stream().map(List::size).toList();
    Units inputs =
        !states.isEmpty()
            ? Units.categorical(states)
            : List.of(options).contains("visible=gaussian")
                ? Units.gaussian(size, 1)
                : Units.binary(size);
    Units units = data.classes() == 0 ? inputs : inputs.withClasses(data.classes());
    notes.clear();
    warnings.clear();
    return model(units).withMetadata(data.preprocessing().toMetadata());
  }

  static void assertRefused(ThrowingCallable action, String... phrases) {
    assertThatThrownBy(action)
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(phrases)
        .hasMessageNotContaining("\n");
  }

  Data later(Model model, Object path, String... options) {
    return loader.forModel(model, settings(path, options));
  }

  static List<String> ids(Data data) {
    return data.ids().get(0).values();
  }

  static List<String> labels(Data data) {
    return data.labels().get(0).values();
  }

  static double[] weights(DataSet data) {
    return IntStream.range(0, data.rows()).mapToDouble(data::weight).toArray();
  }

  /** Each row's cells as a file would spell them, joined. */
  static List<String> spelled(Data data, String separator) {
    return Stream.of(cells(data))
        .map(row -> String.join(separator, data.preprocessing().spell(row)))
        .toList();
  }

  /** A copy of a file that make-fixtures.py wrote. */
  Path fixture(String name) {
    try (InputStream in = Fixture.class.getResourceAsStream(name)) {
      return file(name, in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }

  /** An archive with the same content under each name. */
  static byte[] zip(byte[] content, String... names) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(bytes)) {
      for (String name : names) {
        out.putNextEntry(new ZipEntry(name));
        out.write(content);
      }
    }
    return bytes.toByteArray();
  }

  static byte[] npy(String type, boolean columnMajor, String shape, byte[] body) {
    String header =
        "{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n"
            .formatted(type, columnMajor ? "True" : "False", shape);
    return Bytes.concat(
        ("\223NUMPY\1\0" + (char) header.length() + "\0" + header)
            .getBytes(StandardCharsets.ISO_8859_1),
        body);
  }

  static byte[] idx(int type, int[] shape, byte[] body) {
    ByteBuffer bytes =
        ByteBuffer.allocate(4 + 4 * shape.length + body.length).putInt(type << 8 | shape.length);
    Arrays.stream(shape).forEach(bytes::putInt);
    return bytes.put(body).array();
  }
}
