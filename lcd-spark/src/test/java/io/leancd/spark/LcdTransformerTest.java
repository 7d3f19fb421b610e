package io.leancd.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Settings;
import io.leancd.api.Units;
import io.leancd.core.Inference;
import io.leancd.core.Training;
import io.leancd.datasets.DataLoader;
import io.leancd.datasets.Preprocessing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LcdTransformerTest {
  private static final float[][] WEIGHTS = {{1, -1}, {2, 0.5f}, {-1.5f, 1}};
  private static final Model MODEL =
      Model.of(
          new Rbm(Units.binary(3), WEIGHTS, new float[] {0.5f, -0.5f, 0}, new float[] {-1, 0.25f}));

  private static SparkSession spark;

  @BeforeAll
  static void start() {
    spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .getOrCreate();
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  private static double weight(int a, int b, int c) {
    return Math.exp(0.5 * a - 0.5 * b)
        * (1 + Math.exp(-1 + a + 2 * b - 1.5 * c))
        * (1 + Math.exp(0.25 - a + 0.5 * b + c));
  }

  @Test
  void givesTheFormulasFiguresAndSumsOutANull() {
    List<Row> rows =
        LcdTransformer.of(MODEL)
            .setInputCol("cells")
            .transform(
                spark.sql(
                    "select * from values (array(1, 0, 1)), (array(1, null, 1)), (null) as"
                        + " t(cells)"))
            .collectAsList();
    assertThat(rows.get(0).<Double>getAs("free_energy"))
        .isCloseTo(-Math.log(weight(1, 0, 1)), within(1e-3));
    assertThat(rows.get(0).<Vector>getAs("hidden").toArray())
        .containsExactly(
            new double[] {1 / (1 + Math.exp(1.5)), 1 / (1 + Math.exp(-0.25))}, within(1e-3));
    assertThat(rows.get(1).<Double>getAs("free_energy"))
        .isCloseTo(-Math.log(weight(1, 0, 1) + weight(1, 1, 1)), within(1e-3));
    assertThat(rows.get(2).<Double>getAs("free_energy")).isNull();
  }

  @Test
  void aSavedPipelineIsWhole(@TempDir Path folder) throws IOException {
    Dataset<Row> table = spark.sql("select 0 as a, 1 as b, 1 as c");
    PipelineStage[] stages = {
      new VectorAssembler().setInputCols(new String[] {"a", "b", "c"}).setOutputCol("cells"),
      LcdTransformer.of(MODEL).setInputCol("cells").setOutputCol("").setFreeEnergyCol("energy")
    };
    String saved = folder.resolve("pipeline").toString();
    new Pipeline().setStages(stages).fit(table).write().save(saved);
    Dataset<Row> scored = PipelineModel.load(saved).transform(table);
    assertThat(scored.columns()).containsExactly("a", "b", "c", "cells", "energy");
    assertThat(scored.first().<Double>getAs("energy"))
        .isCloseTo(-Math.log(weight(0, 1, 1)), within(1e-3));
  }

  @Test
  void findsATablesColumnsByName(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("pets.csv"), "kind,has.tail\n" + "cat,1\nfrog,0\ndog,1\n".repeat(20));
    Settings reading = Settings.of(Map.of("data.path", file.toString(), "visible", "table"));
    Model model =
        Training.on(DataLoader.create().forTraining(reading).training())
            .set("visible", "table")
            .set("hidden", 2)
            .set("epochs", 3)
            .run();
    LcdTransformer stage = LcdTransformer.of(model);
    assertThat(
            stage
                .transform(spark.sql("select 7 as id, 0 as `has.tail`, 'dog' as kind"))
                .first()
                .<Double>getAs("free_energy"))
        .isEqualTo(
            Inference.of(model).freeEnergyOf(Preprocessing.of(model).prepare(List.of("dog", 0))));
    assertThatThrownBy(() -> stage.transform(spark.sql("select 'dog' as kind")))
        .hasMessageContaining("'has.tail'");
    assertThatThrownBy(
            () -> stage.transform(spark.sql("select 1 as hidden, 0 as `has.tail`, 'dog' as kind")))
        .hasMessageContaining("outputCol");
  }

  @Test
  void anApplicationsOwnContextSharesWorkAndOutlivesIt() {
    Inference alone = Inference.of(MODEL).sampleSteps(5);
    try (SparkCluster cluster = SparkCluster.on(spark.sparkContext())) {
      assertThat(alone.cluster(cluster).sample(2000)).isDeepEqualTo(alone.sample(2000));
    }
    assertThat(spark.sparkContext().isStopped()).isFalse();
  }
}
