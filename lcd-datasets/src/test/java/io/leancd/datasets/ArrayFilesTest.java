package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.datasets.internal.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** IDX, NumPy and MATLAB files. The last two were written by NumPy and SciPy. */
class ArrayFilesTest extends Fixture {
  private static final float[][] TABLE = rows("0 1 2; 3 0 5");

  @ParameterizedTest
  @CsvSource({
    "b1,1,0",
    "i1,-128,127",
    "i2,-32768,32767",
    "i4,-0x1p31,2147483647",
    "i8,-0x1p63,0x1p63",
    "u1,0,255",
    "u2,0,65535",
    "u4,0,4294967295",
    "u8,0,0x1p64",
    "f2,-1.5,0x1p-24",
    "f4,-1.5,0x1p-24",
    "f8,-1.5,0x1p-24"
  })
  void eachNumPyTypeReadsInBothOrdersAndEndiannesses(String type, double first, double second) {
    Path file = fixture("types.npz");
    for (String layout : List.of("_little_C", "_little_F", "_big_C", "_big_F")) {
      assertThat(raw(file, "variable=" + type + layout))
          .isDeepEqualTo(new float[][] {{(float) first, (float) second, 1}, {0, 1, 0}});
      assertThat(NumericArray.read(file, type + layout).values())
          .containsExactly(first, second, 1, 0, 1, 0);
    }
  }

  @ParameterizedTest
  @CsvSource({"shapes.npz,cube_C", "shapes.npz,cube_F", "scipy.mat,cube"})
  void threeAxesAreImagesWhicheverCountsTheSamples(String name, String variable) {
    Path file = fixture(name);
    assertThat(raw(file, "variable=" + variable, "samples=rows"))
        .isDeepEqualTo(rows("0 1 2 3 4 5; 6 7 8 9 10 11"));
    assertThat(raw(file, "variable=" + variable, "samples=columns"))
        .isDeepEqualTo(rows("0 3 6 9; 1 4 7 10; 2 5 8 11"));
    assertThat(load(file, "variable=" + variable, "samples=rows", "scale").imageShape())
        .contains(new ImageShape(2, 3, 1));
  }

  @Test
  void aVectorIsOneColumn() {
    assertThat(raw(fixture("shapes.npz"), "variable=vector")).isDeepEqualTo(rows("0; 1; 2"));
    assertThat(raw(fixture("shapes.npz"), "variable=vector", "samples=columns"))
        .isDeepEqualTo(rows("0 1 2"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"version2.npy", "version3.npy"})
  void laterNumPyVersionsRead(String name) {
    assertThat(raw(fixture(name))).isDeepEqualTo(TABLE);
  }

  @Test
  void whatNumPyCannotGiveAsNumbersIsRefused() {
    assertRefused(() -> load(fixture("pickled.npy")), "pickles are never loaded");
    assertRefused(() -> load(fixture("sparse.npz"), "variable=data"), "no variables");
    assertRefused(() -> load(fixture("shapes.npz")), "cube_C (2 x 2 x 3)", "`data.variable`");
    assertRefused(
        () -> load(fixture("shapes.npz"), "variable=words"), "no array of numbers named 'words'");
    assertRefused(() -> NumericArray.read(fixture("shapes.npz"), "W"), "'W'", "cube_C");
  }

  @ParameterizedTest
  @ValueSource(strings = {"scipy.mat", "compressed.mat"})
  void matlabArraysReadDenseOrSparse(String name) {
    Path file = fixture(name);
    for (String variable : List.of("dense", "single", "bytes", "sparse")) {
      assertThat(raw(file, "variable=" + variable)).isDeepEqualTo(TABLE);
      assertThat(raw(file, "variable=" + variable, "samples=columns"))
          .isDeepEqualTo(rows("0 3; 1 0; 2 5"));
    }
    for (String variable : List.of("logical", "sparse_logical")) {
      assertThat(raw(file, "variable=" + variable)).isDeepEqualTo(rows("0 1 1; 1 0 1"));
    }
    assertThat(raw(file, "variable=bright")).isDeepEqualTo(rows("200 255"));
    assertThat(labels(load(file, "variable=logical", "label-file=labels")))
        .containsExactly("7", "8");
    for (String variable : List.of("complex", "text", "struct")) {
      assertRefused(
          () -> load(file, "variable=" + variable), "no array of numbers", "dense (2 x 3)");
    }
  }

  @Test
  void matlabsOrientationIsStated() {
    Path file = fixture("scipy.mat");
    assertThat(raw(file, "variable=cube")).hasDimensions(3, 4);
    assertThat(notes.get(0)).contains("2 x 2 x 3", "`data.samples=rows`");
    raw(file, "variable=dense");
    assertThat(warnings).singleElement().asString().contains("2 x 3", "`data.samples=columns`");
  }

  @Test
  void matlabsHeaderMayHaveAnyText() throws IOException {
    byte[] bytes = Files.readAllBytes(fixture("scipy.mat"));
    Arrays.fill(bytes, 0, 116, (byte) 'x');
    assertThat(raw(file("other.mat", bytes), "variable=dense")).isDeepEqualTo(TABLE);
  }

  @ParameterizedTest
  @CsvSource({
    "arrays.h5,variable=group/plain",
    "version73.mat,variable=dense",
    "version73.mat,variable=sparse",
    "sparse.npz,"
  })
  void hdf5AndSparseFilesGiveTheTableAndAreRefusedWhenCut(String name, String option)
      throws IOException {
    String[] options = option == null ? new String[0] : new String[] {option};
    assertThat(raw(fixture(name), options)).isDeepEqualTo(TABLE);
    byte[] whole = Files.readAllBytes(fixture(name));
    for (int length = 140; length < whole.length; length += whole.length / 20) {
      Path cut = file("cut-" + name, Arrays.copyOf(whole, length));
      assertRefused(() -> raw(cut, options), "cut-" + name);
    }
  }

  @Test
  void hdf5HasCubesAndLzfAndNoText() {
    assertThat(raw(fixture("arrays.h5"), "variable=lzf", "distinct")).isDeepEqualTo(TABLE);
    assertThat(raw(fixture("arrays.h5"), "variable=cube"))
        .isDeepEqualTo(rows("0 1 2 3 4 5; 6 7 8 9 10 11"));
    assertRefused(() -> raw(fixture("version73.mat"), "variable=text"), "'text'", "dense (2 x 3)");
  }

  @ParameterizedTest
  @CsvSource({
    "8,ff,255",
    "9,ff,-1",
    "11,ff01,-255",
    "12,00010002,65538",
    "13,bfc00000,-1.5",
    "14,3fd0000000000000,.25"
  })
  void eachIdxTypeIsBigEndian(int type, String hex, String cell) {
    assertThat(raw(file("a", idx(type, new int[] {1, 1}, HexFormat.of().parseHex(hex)))))
        .isDeepEqualTo(rows(cell));
  }

  @Test
  void aHeaderThatClaimsTooMuchIsRefusedBeforeAnyRow() throws IOException {
    byte[] body = new byte[16];
    assertRefused(
        () -> load(file("a", idx(8, new int[] {2_000_000_000, 28, 28}, body)), "rows=1"),
        "more than the file holds");
    assertRefused(
        () -> load(file("a", gzip(idx(8, new int[] {2_000_000_000, 28, 28}, body)))),
        "more than the file holds");
    assertRefused(() -> load(file("a", idx(8, new int[] {-1, 4}, body))), "negative");
    assertRefused(
        () -> load(file("a", npy("<f8", true, "65536, 65536, 65536, 65536", body))),
        "more than the file holds");
    assertRefused(() -> load(file("a", npy("<f8", false, "99999999999, 2", body))), "99999999999");
    assertRefused(
        () -> load(file("a", npy("|u1", false, "1, 2000000", new byte[2_000_000]))),
        "1048576",
        "`data.samples=columns`");
    assertRefused(
        () -> load(file("a", npy("|u1", false, "2, 4", body))), "more than its header says");
    assertRefused(() -> load(file("a", npy("|u1", false, "0, 4", new byte[0]))), "no rows");
  }

  @Test
  void rowsBeyondAnyHeapAreRefused() {
    assertRefused(
        () -> Limits.checkHeap(Path.of("a"), 1_000_000_000, 1_000_000, true),
        "heap",
        "`data.rows`",
        "-Xmx");
  }

  @Test
  void aBadCellHasItsRowAndColumn() {
    assertRefused(
        () -> load(file("a.npy", npy("|i1", false, "2, 2", new byte[] {0, 1, -1, 0}))),
        "a.npy, row 2, column 1: '-1'",
        "`data.scale=true`");
  }

  @ParameterizedTest
  @CsvSource({"version2.npy,", "types.npz,variable=f4_big_F", "compressed.mat,variable=sparse"})
  void anyFileMayBeGzippedOrAloneInAZip(String name, String option) throws IOException {
    String[] options = option == null ? new String[0] : new String[] {option};
    byte[] bytes = Files.readAllBytes(fixture(name));
    float[][] cells = raw(fixture(name), options);
    assertThat(raw(file("a.gz", gzip(bytes)), options)).isDeepEqualTo(cells);
    assertThat(raw(file("a.zip", zip(bytes, "in/" + name, "__MACOSX/in/._" + name)), options))
        .isDeepEqualTo(cells);
  }

  @Test
  void whatIsNotOneFileIsRefused() {
    assertRefused(
        () -> load(file("a.zip", zip(new byte[1], "a.csv", "b.csv"))), "a.csv, b.csv", "unpack");
    assertRefused(() -> load(folder), "folder");
    assertRefused(() -> load(folder.resolve("absent.csv")), "no such file");
  }
}
