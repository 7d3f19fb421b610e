package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Floats;
import com.google.common.primitives.Ints;
import io.leancd.api.BadInputException;
import io.leancd.api.Units;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded random tables through every parser: whole, cut short and with bytes changed. */
class ParserPropertiesTest extends Fixture {
  private static final int TABLES = 25;
  private static final int CORRUPTIONS = 200;

  /** Writes a table of whole numbers from 0 to 20 in one format. */
  enum Writer {
    CSV,
    LIBSVM,
    FASTA,
    IDX,
    NPY,
    NPY_BY_COLUMNS,
    NPZ,
    GZIP,
    ZIP;

    private static final String PROTEIN = "ACDEFGHIKLMNPQRSTVWY-";

    byte[] write(int[][] table, Random random) throws IOException {
      int width = table[0].length;
      String shape = table.length + ", " + width;
      String end = random.nextBoolean() ? "\n" : "\r\n";
      String separator = List.of(",", ";", "\t", " ", ", ").get(random.nextInt(5));
      return switch (this) {
        case CSV ->
            text(
                table,
                joined(IntStream.range(0, width).mapToObj(column -> "c" + column), separator) + end,
                row -> joined(Arrays.stream(row).mapToObj(String::valueOf), separator) + end);
        case LIBSVM ->
            text(
                table,
                "",
                row ->
                    "1 "
                        + joined(
                            IntStream.range(0, width)
                                .filter(column -> row[column] != 0 || column == width - 1)
                                .mapToObj(column -> column + 1 + ":" + row[column]),
                            " ")
                        + end);
        case FASTA ->
            text(
                table,
                "",
                row ->
                    ">s"
                        + end
                        + joined(
                            Arrays.stream(row)
                                .mapToObj(
                                    state ->
                                        PROTEIN.charAt(state)
                                            + (random.nextInt(9) == 0 ? end : "")),
                            "")
                        + end);
        case IDX ->
            idx(8, new int[] {table.length, width}, Bytes.toArray(Ints.asList(Ints.concat(table))));
        case NPY -> npy("|u1", false, shape, Bytes.toArray(Ints.asList(Ints.concat(table))));
        case NPY_BY_COLUMNS ->
            npy(
                "|u1",
                true,
                shape,
                Bytes.toArray(
                    IntStream.range(0, width * table.length)
                        .mapToObj(at -> table[at % table.length][at / table.length])
                        .toList()));
        case NPZ -> zip(NPY.write(table, random), "x.npy");
        case GZIP -> gzip(CSV.write(table, random));
        case ZIP -> zip(CSV.write(table, random), "x.csv");
      };
    }

    private static String joined(Stream<String> cells, String separator) {
      return cells.collect(Collectors.joining(separator));
    }

    private static byte[] text(int[][] table, String header, Function<int[], String> line) {
      return (header + joined(Stream.of(table).map(line), "")).getBytes(StandardCharsets.UTF_8);
    }
  }

  private static int[][] table(Random random) {
    int width = 2 + random.nextInt(12);
    return Stream.generate(
            () -> random.ints(width, -10, 21).map(cell -> Math.max(0, cell)).toArray())
        .limit(1 + random.nextInt(8))
        .toArray(int[][]::new);
  }

  private float[][] read(Writer writer, byte[] bytes) {
    if (writer != Writer.FASTA) {
      return raw(file("a", bytes));
    }
    Data data = load(file("a", bytes), "alphabet=protein");
    return Stream.of(cells(data)).map(data.preprocessing()::restore).toArray(float[][]::new);
  }

  private static float[][] floats(int[][] table) {
    return Stream.of(table).map(row -> Floats.toArray(Ints.asList(row))).toArray(float[][]::new);
  }

  @ParameterizedTest
  @EnumSource
  void whatIsWrittenIsRead(Writer writer) throws IOException {
    Random random = new Random(1);
    for (int trial = 0; trial < TABLES; trial++) {
      int[][] table = table(random);
      assertThat(read(writer, writer.write(table, random))).isDeepEqualTo(floats(table));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.tsv.gz", "a.npy"})
  void ourWritersLoseNoBitOfAFloat(String name) {
    Random random = new Random(2);
    float[][] table =
        Stream.generate(
                () ->
                    Floats.toArray(
                        random
                            .ints()
                            .mapToObj(Float::intBitsToFloat)
                            .filter(Float::isFinite)
                            .limit(10)
                            .toList()))
            .limit(200)
            .toArray(float[][]::new);
    DataWriter.to(folder.resolve(name))
        .writeSamples(
            Preprocessing.of(model(Units.gaussian(10, 1))),
            table.length,
            (row, into) -> System.arraycopy(table[row], 0, into, 0, into.length));
    assertThat(raw(folder.resolve(name))).isDeepEqualTo(table);
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"CSV", "LIBSVM", "FASTA"})
  void aFileThatKnowsItsLengthIsRefusedWhereverItIsCut(Writer writer) throws IOException {
    Random random = new Random(3);
    byte[] bytes = writer.write(table(random), random);
    for (int length = 0; length < bytes.length; length++) {
      byte[] cut = Arrays.copyOf(bytes, length);
      assertRefused(() -> read(writer, cut), folder.toString());
    }
  }

  @ParameterizedTest
  @EnumSource
  void damageGivesRowsOrOneLineButNeverACrash(Writer writer) throws IOException {
    Random random = new Random(4);
    boolean hasChecksum = Set.of(Writer.NPZ, Writer.GZIP, Writer.ZIP).contains(writer);
    int refusals = 0;
    for (int trial = 0; trial < CORRUPTIONS; trial++) {
      int[][] table = table(random);
      byte[] bytes = damaged(writer.write(table, random), random);
      refusals +=
          refuses(
                  () -> {
                    float[][] cells = read(writer, bytes);
                    assertThat(!hasChecksum || Arrays.deepEquals(cells, floats(table)))
                        .as("damage is noticed or harmless")
                        .isTrue();
                  })
              ? 1
              : 0;
    }
    assertThat(refusals).isPositive();
  }

  @ParameterizedTest
  @CsvSource({"scipy.mat,dense", "scipy.mat,sparse", "compressed.mat,sparse"})
  void damagedMatlabFilesNeverCrash(String name, String variable) throws IOException {
    Random random = new Random(5);
    byte[] whole = Files.readAllBytes(fixture(name));
    assertThat(
            IntStream.range(0, CORRUPTIONS)
                .filter(
                    trial ->
                        refuses(
                            () -> raw(file("a", damaged(whole, random)), "variable=" + variable)))
                .count())
        .isPositive();
  }

  private static byte[] damaged(byte[] whole, Random random) {
    byte[] bytes =
        Arrays.copyOf(
            whole, random.nextInt(5) == 0 ? 1 + random.nextInt(whole.length) : whole.length);
    String marks = "\"\n\r,;:#>. -e0\t";
    for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
      bytes[random.nextInt(bytes.length)] =
          (byte)
              (random.nextBoolean()
                  ? random.nextInt()
                  : marks.charAt(random.nextInt(marks.length())));
    }
    return bytes;
  }

  private boolean refuses(Runnable action) {
    try {
      action.run();
      return false;
    } catch (BadInputException refusal) {
      assertThat(refusal.getMessage())
          .contains(folder.toString())
          .doesNotContain("\n", "Exception");
      return true;
    }
  }
}
