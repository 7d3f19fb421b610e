package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Floats;
import io.leancd.api.Model;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledIfEnvironmentVariable(
    named = "LCD_DATA",
    matches = ".+",
    disabledReason = "LCD_DATA is unset")
class RealFilesTest extends Fixture {
  @ParameterizedTest
  @CsvSource({
    "mnist/train-images-idx3-ubyte.gz,,60000,784,1567298545",
    "mnist/t10k-images-idx3-ubyte.gz,,10000,784,264923200",
    "mnist/randomly_binarized_mnist.mat,variable=x_trn samples=columns,60000,784,6146077",
    "mnist/randomly_binarized_mnist.mat,variable=x_tst samples=columns,10000,784,1038371",
    "caltech101/caltech101_silhouettes_28_split1.mat,variable=train_data,4100,784,1771310",
    "20news/20news_w100.mat,samples=columns,16242,100,65451",
    "abalone/abalone.data,,4177,9,",
    "cbcl/facesCBCL.mat,,2429,361,437092.129",
    "olivetti/olivettifaces.mat,variable=faces samples=columns,400,4096,216898402",
    "genome/805_SNP_1000G_real.hapt.zip,,5008,805,1885368",
    "protein/WW_domain_MSA.fasta,,17233,31,",
    "formats/uniref.a3m.gz,,4282,59,",
    "formats/potts3.a2m,,500,60,",
    "formats/DHFR.a2m.gz,,3629,171,",
    "formats/fn3.sto,,98,117,",
    "formats/example15.mat,variable=spikes15 samples=columns,40000,15,68530",
    "formats/logical_sparse.mat,variable=sp_log_5_4,5,4,5",
    "nltcs/nltcs.train.data,,16181,16,85886",
    "nltcs/nltcs.valid.data,,2157,16,11574",
    "nltcs/nltcs.test.data,,3236,16,16974",
    "digits/digits.csv.gz,,1797,65,569788",
    "libsvm/heart_scale,,270,13,-666.40086"
  })
  void readsWithItsShapeAndSum(String name, String options, int rows, int columns, Double sum) {
    Map<String, Object> facts =
        loader.inspect(settings(real(name), options == null ? new String[0] : options.split(" ")));
    assertThat(facts)
        .containsEntry("rows", rows)
        .containsEntry("columns", columns)
        .containsEntry("missing", 0L);
    if (sum != null) {
      assertThat(((Number) facts.get("sum")).doubleValue()).isCloseTo(sum, within(1e-3));
    }
  }

  @Test
  void theProteinFamilyHasItsDistinctSequences() {
    TrainingData data =
        loader.forTraining(
            settings(real("protein/WW_domain_MSA.fasta"), "distinct", "validation-every=5"));
    assertThat(data.training().rows()).isEqualTo(7503 - 1500);
    assertThat(data.validation().orElseThrow().rows()).isEqualTo(1500);
    assertThat(data.training().categories()).hasSize(31).containsOnly(21);
  }

  @ParameterizedTest
  @CsvSource({
    "mnist:test,10000,784,",
    "caltech101,4100,784,1771310",
    "20news,16242,100,65451",
    "abalone,4177,8,",
    "cbcl,2429,361,437092.129",
    "olivetti,400,4096,"
  })
  void aNamedSetLoadsWithoutAWarning(String name, int rows, int columns, Double sum) {
    float[][] cells = cells(load(name));
    assertThat(cells).hasDimensions(rows, columns);
    assertThat(warnings).isEmpty();
    if (sum != null) {
      assertThat(
              Stream.of(cells)
                  .flatMap(row -> Floats.asList(row).stream())
                  .mapToDouble(Float::doubleValue)
                  .sum())
          .isCloseTo(sum, within(0.05));
    }
  }

  @Test
  void theCatalogHasTheChecksumsOfTheFiles() {
    NamedSets sets = NamedSets.from(System.getenv());
    assertThat(sets.names()).allSatisfy(name -> sets.fetch(name, monitor));
  }

  @Test
  void mnistInMatlabOrderIsSeenToBeTransposed() {
    Model model =
        trainedOn(real("mnist/t10k-images-idx3-ubyte.gz"), "binarize=threshold", "rows=1000");
    Path file = real("mnist/randomly_binarized_mnist.mat");
    assertRefused(
        () -> later(model, file, "variable=x_tst", "samples=columns", "rows=200"),
        "`data.preprocessed=true`");
    warnings.clear();
    later(model, file, "variable=x_tst", "samples=columns", "rows=200", "preprocessed");
    assertThat(warnings).singleElement().asString().contains("`data.pixel-order=columns`");
    warnings.clear();
    later(
        model,
        file,
        "variable=x_tst",
        "samples=columns",
        "rows=200",
        "preprocessed",
        "pixel-order=columns");
    assertThat(warnings).isEmpty();
  }

  private static Path real(String name) {
    return Path.of(System.getenv("LCD_DATA"), name);
  }
}
