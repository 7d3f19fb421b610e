package io.leancd.spark;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.core.ModelFiles;
import io.leancd.spark.internal.RowScorer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReadable;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A Spark ML stage that adds each row's hidden features and free energy under a trained model. Raw
 * cells are prepared as the model's training rows were, and a null cell is summed out.
 *
 * <pre>{@code
 * Dataset<Row> scored = LcdTransformer.of(ModelFiles.load(file)).transform(table);
 * }</pre>
 */
public final class LcdTransformer extends Transformer implements DefaultParamsWritable {
  private static final long serialVersionUID = 1L;

  private final String uid;
  private @Nullable RowScorer scorer;

  /** For Spark, which makes a stage so when it loads or copies one. */
  public LcdTransformer(String uid) {
    this.uid = uid;
    setDefault(inputCol(), "");
    setDefault(outputCol(), "hidden");
    setDefault(freeEnergyCol(), "free_energy");
  }

  public static LcdTransformer of(Model model) {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try {
      ModelFiles.write(model, file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new LcdTransformer("lcd_" + UUID.randomUUID()).with(new RowScorer(file.toByteArray()));
  }

  private LcdTransformer with(RowScorer model) {
    scorer = model;
    return this;
  }

  private RowScorer scorer() {
    return Objects.requireNonNull(
        scorer, "The stage has no model; make it with LcdTransformer.of.");
  }

  @Override
  public String uid() {
    return uid;
  }

  public Param<String> inputCol() {
    return new Param<>(
        uid,
        "inputCol",
        "a vector or array of a row's cells; if empty, the model's columns are found by name");
  }

  public Param<String> outputCol() {
    return new Param<>(
        uid, "outputCol", "the vector of the top hidden layer's means; empty for none");
  }

  public Param<String> freeEnergyCol() {
    return new Param<>(
        uid, "freeEnergyCol", "the free energy, which is lower for likelier rows; empty for none");
  }

  public LcdTransformer setInputCol(String name) {
    set(inputCol(), name);
    return this;
  }

  public LcdTransformer setOutputCol(String name) {
    set(outputCol(), name);
    return this;
  }

  public LcdTransformer setFreeEnergyCol(String name) {
    set(freeEnergyCol(), name);
    return this;
  }

  @Override
  public StructType transformSchema(StructType schema) {
    List<String> present = List.of(schema.fieldNames());
    String input = getOrDefault(inputCol());
    List<String> absent =
        (input.isEmpty() ? scorer().preprocessing().columnNames() : List.of(input))
            .stream().filter(name -> !present.contains(name)).toList();
    if (!absent.isEmpty()) {
      throw new BadInputException(
          "The DataFrame lacks the column '%s' (%s in all); add it, or name a vector of the cells with setInputCol."
              .formatted(absent.get(0), absent.size()));
    }
    if (!input.isEmpty()
        && !(schema.apply(input).dataType() instanceof ArrayType)
        && !schema.apply(input).dataType().equals(SQLDataTypes.VectorType())) {
      throw new BadInputException(
          "The column '%s' holds neither vectors nor arrays; name one that does, or none."
              .formatted(input));
    }
    return added(
        added(schema, outputCol(), SQLDataTypes.VectorType()),
        freeEnergyCol(),
        DataTypes.DoubleType);
  }

  private StructType added(StructType schema, Param<String> column, DataType type) {
    String name = getOrDefault(column);
    if (!name.isEmpty() && Stream.of(schema.fieldNames()).anyMatch(name::equalsIgnoreCase)) {
      throw new BadInputException(
          "The DataFrame already has a column '%s'; give %s another name."
              .formatted(name, column.name()));
    }
    return name.isEmpty() ? schema : schema.add(name, type);
  }

  @Override
  public Dataset<Row> transform(Dataset<?> rows) {
    transformSchema(rows.schema());
    Broadcast<RowScorer> model =
        JavaSparkContext.fromSparkContext(rows.sparkSession().sparkContext()).broadcast(scorer());
    Dataset<Row> withFeatures =
        added(
            rows.toDF(),
            outputCol(),
            SQLDataTypes.VectorType(),
            cells -> cells == null ? null : model.value().features(cells));
    return added(
        withFeatures,
        freeEnergyCol(),
        DataTypes.DoubleType,
        cells -> cells == null ? null : model.value().freeEnergy(cells));
  }

  private Dataset<Row> added(
      Dataset<Row> rows, Param<String> column, DataType type, UDF1<Object, Object> figure) {
    String name = getOrDefault(column);
    return name.isEmpty()
        ? rows
        : rows.withColumn(name, functions.udf(figure, type).apply(cells(rows)));
  }

  private Column cells(Dataset<Row> rows) {
    String input = getOrDefault(inputCol());
    return input.isEmpty()
        ? functions.struct(
            scorer().preprocessing().columnNames().stream()
                .map(name -> column(rows, name))
                .toArray(Column[]::new))
        : column(rows, input);
  }

  /** Quoted, as a dot would be taken for a struct's. */
  private static Column column(Dataset<Row> rows, String name) {
    return rows.col("`" + name.replace("`", "``") + "`");
  }

  @Override
  public LcdTransformer copy(ParamMap extra) {
    return copyValues(new LcdTransformer(uid).with(scorer()), extra);
  }

  /** Saves the model with the parameters, so that a saved pipeline is whole. */
  @Override
  public MLWriter write() {
    MLWriter parameters = DefaultParamsWritable.super.write();
    return new MLWriter() {
      @Override
      public void saveImpl(String path) {
        parameters.session(sparkSession()).saveImpl(path);
        sparkSession()
            .createDataset(List.of(scorer().file()), Encoders.BINARY())
            .write()
            .parquet(path + "/data");
      }
    };
  }

  public static MLReader<LcdTransformer> read() {
    return new MLReader<>() {
      @Override
      public LcdTransformer load(String path) {
        LcdTransformer stage =
            new DefaultParamsReadable<LcdTransformer>() {}.read()
                .session(sparkSession())
                .load(path);
        return stage.with(
            new RowScorer(
                sparkSession().read().parquet(path + "/data").as(Encoders.BINARY()).first()));
      }
    };
  }
}
