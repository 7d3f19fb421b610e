package io.leancd.spark.internal;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Floats;
import io.leancd.api.Model;
import io.leancd.core.Inference;
import io.leancd.core.ModelFiles;
import io.leancd.datasets.Preprocessing;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** A model that scores single raw rows. An executor prepares it once. */
public final class RowScorer implements Serializable {
  private static final long serialVersionUID = 1L;

  private record Prepared(Preprocessing preprocessing, Inference inference) {}

  private final byte[] file;
  private transient @Nullable Prepared prepared;

  /** Takes the bytes of a model file. */
  public RowScorer(byte[] file) {
    this.file = file;
  }

  public byte[] file() {
    return file;
  }

  public Preprocessing preprocessing() {
    return prepared().preprocessing;
  }

  /** Takes a vector, an array, or a struct with the model's columns in order. */
  public double freeEnergy(Object cells) {
    return prepared().inference.freeEnergyOf(units(cells));
  }

  public Vector features(Object cells) {
    return Vectors.dense(
        Doubles.toArray(
            Floats.asList(prepared().inference.transform(new float[][] {units(cells)})[0])));
  }

  private float[] units(Object cells) {
    if (cells instanceof Vector vector) {
      return preprocessing().prepare(vector.toArray());
    }
    Seq<?> values = cells instanceof Row row ? row.toSeq() : (Seq<?>) cells;
    List<?> given = CollectionConverters.asJava(values);
    return preprocessing().prepare(given);
  }

  private synchronized Prepared prepared() {
    if (prepared == null) {
      try {
        Model model = ModelFiles.read(new ByteArrayInputStream(file));
        prepared = new Prepared(Preprocessing.of(model), Inference.of(model).threads(1));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return prepared;
  }
}
