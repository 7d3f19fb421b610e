package io.leancd.cli.internal.use;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import io.leancd.cli.internal.Outcome;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files as other tools write them are read, or named; damage is never read past. */
class FileFormatsTest extends Commands {
  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
    return bytes.toByteArray();
  }

  private Path bytes(byte[]... parts) throws IOException {
    return Files.write(folder.resolve("data"), Bytes.concat(parts));
  }

  @ParameterizedTest
  @CsvSource({
    "annotated.a3m,30,10",
    "ends-in-nul.a3m,30,10",
    "stop-column.fasta,4,5",
    "own-alphabet.fa,10,6",
    "logical-sparse.mat,5,4"
  })
  void readsItsShape(String name, int rows, int columns) {
    assertShape(inspect(sample(name), ""), rows, columns);
    assertThat(train(sample(name), "").succeeded().err()).contains(rows + " rows");
  }

  @Test
  void aLogicalSparseArrayHasItsOnes() {
    assertThat(inspect(sample("logical-sparse.mat"), "").get("sum").asInt()).isEqualTo(5);
  }

  @Test
  void alignmentsThatColabFoldJoinedAreOne() throws IOException {
    assertShape(inspect(write("t.a3m", "#3\t1\n>a\nMKV\n\0>b\nMRaV\n>#=GC RF\nxxx\n\0"), ""), 2, 3);
  }

  @ParameterizedTest
  @CsvSource({"_=^,--alphabet _=^", "=^_,''", "_*^,--alphabet _*^", "#.+,--alphabet #.+"})
  void anAlphabetMayBeSymbols(String letters, String options) throws IOException {
    String text = Files.readString(sample("own-alphabet.fa"));
    Path file =
        write(
            "t.fa",
            options.isEmpty()
                ? text
                : text.replace('_', letters.charAt(0))
                    .replace('=', letters.charAt(1))
                    .replace('^', letters.charAt(2)));
    assertThat(train(file, options).succeeded().err()).contains("10 rows");
    assertThat(preprocessing().alphabets())
        .hasSize(6)
        .allMatch(states -> String.join("", states).equals(letters));
    lcd("", "impute", run(), "--data", file, "--out", folder.resolve("out.fa")).succeeded();
    assertThat(folder.resolve("out.fa")).hasSameTextualContentAs(file);
  }

  @Test
  void everyMemberOfAGzipFileMustBeWhole() throws IOException {
    train(sample("second-member-damaged.csv.gz"), "").refused("damaged");
    byte[] member = gzip(lines(30_000, row -> Integer.bitCount(row * 7919) % 2 + "," + row));
    assertShape(inspect(bytes(member, member, gzip("")), ""), 60_000, 2);
    assertShape(inspect(bytes(member, new byte[500]), ""), 30_000, 2);
    for (byte[] rest :
        List.of(
            Arrays.copyOf(member, 5),
            Arrays.copyOf(member, 200),
            Arrays.copyOfRange(member, 1, 200),
            new byte[20_000])) {
      lcd("", "inspect", bytes(member, rest)).refused("Cannot read");
    }
  }

  @ParameterizedTest
  @CsvSource({"table.arff,ARFF", "version-4.mat,format 4", "bzip2.zip,bzip2"})
  void aSoundFileThatIsNotReadIsNamed(String name, String format) {
    Outcome outcome = train(sample(name), "");
    outcome.refused(format);
    assertThat(outcome.err()).doesNotContain("damaged");
  }

  @ParameterizedTest
  @CsvSource({"sparse-dia.npz,40,12", "sparse-coo.npz,5,4", "sparse-bsr.npz,5,4", "plink.raw,20,4"})
  void aFileOfAnotherProgramHasItsShape(String name, int rows, int columns) {
    assertShape(inspect(sample(name), ""), rows, columns);
  }

  @ParameterizedTest
  @CsvSource({
    "894844460d0a1a0a,HDF5",
    "425a6839314159265359,bzip2",
    "fd377a585a00,xz",
    "5041523115,Parquet",
    "800495,pickle"
  })
  void soByItsFirstBytesInTrainingAndImport(String start, String format) throws IOException {
    Path file = bytes(HexFormat.of().parseHex(start), new byte[600]);
    train(file, "").refused(format);
    lcd("", "import", file, "--out", folder.resolve("m.safetensors")).refused(format);
  }

  @Test
  void aFileOfAnotherKnownFormatIsNotCalledDamaged() {
    lcd("", "import", sample("zero-based.npy"), "--out", folder.resolve("m.safetensors"))
        .refused("format npy", "numpy.savez");
    lcd("--format npy", "inspect", sample("codes.csv"))
        .refused("not in the format npy", "leave out --format");
    lcd("", "sample", sample("version-4.mat"), "--out", folder.resolve("out.csv"))
        .refused("not a safetensors file");
  }
}
