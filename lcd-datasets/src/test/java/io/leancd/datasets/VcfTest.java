package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VcfTest extends Fixture {
  private static final String HEAD =
      "##fileformat=VCFv4.2\n#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT A B\n";
  private static final String PHASED =
"""
1 10 rs1 A G . PASS . GT 0|1 1|1
1 20 . C T,CA . . . GT:DP 2|1:7 .|0:3
1 30 . G . . . . GT 0|0 0|0
""";

  private Path vcf(String records) {
    return file("calls.vcf", (HEAD + records).replace(' ', '\t'));
  }

  @Test
  void phasedCallsAreHaplotypesWithAColumnForEachAllele() {
    Data data = load(vcf(PHASED));
    assertThat(cells(data)).isEqualTo(rows("0 0 1; 1 1 0; 1 NaN NaN; 1 0 0"));
    assertThat(ids(data)).containsExactly("A_1", "A_2", "B_1", "B_2");
    assertThat(data.preprocessing().columnNames())
        .containsExactly("1:10:A:G", "1:20:C:T", "1:20:C:CA");
  }

  @Test
  void unphasedCallsAreCountsAndNeverHaplotypes() {
    Path file = vcf(PHASED.replace('|', '/'));
    assertThat(raw(file)).isEqualTo(rows("1 1 1; 2 NaN NaN"));
    assertThat(load(file).categories()).containsExactly(3, 3, 3);
    assertRefused(() -> load(file, "calls=haplotypes"), "line 3", "not phased");
  }

  @Test
  void aFewUnphasedCallsAreWarnedOf() {
    assertThat(load(vcf(PHASED.replace("0|1", "0/1"))).rows()).isEqualTo(2);
    assertThat(warnings).anyMatch(warning -> warning.contains("read as genotypes"));
  }

  @Test
  void aHaploidSampleHasOneHaplotype() {
    assertThat(ids(load(vcf("X 1 . A G . . . GT 1 0|1\nX 2 . A G . . . GT 0 1|1\n"))))
        .containsExactly("A_1", "B_1", "B_2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"|", "/"})
  void fewerAllelesAreWarnedOfButALoneDotIsOnlyAGap(String mark) {
    load(
        vcf(
            "X 1 . A G . . . GT . 0|1\nX 2 . A G . . . GT 0|1 .\nX 3 . A G . . . GT 1|1 0|0\n"
                .replace("|", mark)));
    assertThat(warnings).noneMatch(warning -> warning.contains("fewer alleles"));
    load(vcf("X 1 . A G . . . GT 0|1 0|1\nX 2 . A G . . . GT 1 1|1\n".replace("|", mark)));
    assertThat(warnings).anyMatch(warning -> warning.contains("calls of A have fewer alleles"));
  }

  @Test
  void deletionsThatBeginTogetherKeepTheirEnds() throws IOException {
    String shorter = "1 9 . A <DEL> . . END=45 GT 0|1 0|0\n";
    String longer = "1 9 . A <DEL> . . CIEND=0,1;END=90 GT 1|1 1|0\n";
    Model model = trainedOn(vcf(shorter + longer));
    Data swapped = loader.forModelWithMissing(model, settings(vcf(longer + shorter)));
    assertThat(cells(swapped)).isDeepEqualTo(rows("0 1; 1 1; 0 1; 0 0"));
    DataWriter.to(folder.resolve("out.vcf")).writeFilled(swapped, swapped::copyValues);
    assertThat(Files.readString(folder.resolve("out.vcf"))).contains(shorter.replace(' ', '\t'));
  }

  @Test
  void aNumberNamesAVariantAndNotAColumn() {
    assertThat(load(vcf(PHASED), "sites=2-3").preprocessing().nameAt(2)).isEqualTo("1:20:C:T");
  }

  @Test
  void plinksMissingPhenotypeIsNoClassAndItsCountedAlleleMustAgree() {
    String raw =
        "FID IID PAT MAT SEX PHENOTYPE a_A b_C\n"
            + "f 1 0 0 1 1 0 1\n"
            + "f 2 0 0 1 2 2 0\n"
            + "f 3 0 0 2 -9 1 2\n"
            + "f 4 0 0 2 0 1 1\n";
    assertThat(load(file("a.raw", raw), "target=PHENOTYPE").preprocessing().classes())
        .containsExactly("1", "2");
    Model model = trainedOn(file("a.raw", raw));
    assertRefused(
        () -> later(model, file("b.raw", raw.replace("a_A b_C", "a_G b_T"))),
        "a_A",
        "--recode-allele");
  }

  @Test
  void laterFilesAreMatchedByVariantAndTheRestIsMissing() {
    Model model = trainedOn(vcf(PHASED));
    Data later =
        loader.forModelWithMissing(
            model, settings(vcf("1 5 . T C . . . GT 0|0 1|1\n1 20 . C CA . . . GT 1|0 0|1\n")));
    assertThat(cells(later)).isEqualTo(rows("NaN NaN 1; NaN NaN 0; NaN NaN 0; NaN NaN 1"));
    assertRefused(
        () -> later(model, vcf("chr1 10 . A G . . . GT 0|1 1|1\n")),
        "none of the model's variants");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "1 40 . A G . . . GT 0|1;10 fields",
        "1 40 . A G . . . GT 0|1 0|1 1|1;12 fields",
        "1 40 . A G . . . GT 0|2 0|1;of sample 'A'",
        "1 40 . A G . . . GT 0|1 0|;of sample 'B'",
        "1 4x . A G . . . GT 0|1 0|1;POS",
        "1 40 . A G . . . DP 3 4;begin with GT"
      })
  void aDamagedRecordIsNamed(String record, String phrase) {
    assertRefused(() -> load(vcf(PHASED + record + "\n")), "line 6", phrase);
  }

  @Test
  void aFileCutInItsLastCallIsRefused() {
    assertRefused(
        () -> load(vcf(PHASED + "1 40 . A G . . . GT 0|1 0")), "calls.vcf", "ends too soon");
  }

  @ParameterizedTest
  @ValueSource(strings = {"new.vcf", "new.vcf.gz"})
  void samplesComeBackAsTheyWereWritten(String name) throws IOException {
    Model model = trainedOn(vcf(PHASED));
    float[][] samples = rows("1 0 1; 0 1 0; 0 0 0; 1 0 1");
    Path out = folder.resolve(name);
    DataWriter.to(out)
        .writeSamples(
            Preprocessing.of(model),
            samples.length,
            (row, into) -> System.arraycopy(samples[row], 0, into, 0, 3));
    assertThat(cells(later(model, out))).isDeepEqualTo(samples);
    if (name.endsWith(".gz")) {
      // Without its last, empty block, it is still sound gzip.
      byte[] whole = Files.readAllBytes(out);
      assertRefused(
          () -> load(file("cut.vcf.gz", Arrays.copyOf(whole, whole.length - 28))), "cut.vcf.gz");
    }
  }
}
