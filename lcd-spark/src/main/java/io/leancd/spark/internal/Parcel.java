package io.leancd.spark.internal;

import io.leancd.api.LcdException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * A value as Java's serialization writes it, whichever serializer Spark is set to use. A worker
 * that keeps the parcel opens it once.
 */
final class Parcel<T extends Serializable> implements Serializable {
  private static final long serialVersionUID = 1L;

  private final byte[] bytes;
  private transient @Nullable T value;

  Parcel(T value) {
    ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(buffer)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    bytes = buffer.toByteArray();
  }

  @SuppressWarnings("unchecked") // The constructor wrote a T.
  synchronized T open() {
    if (value == null) {
      try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
        value = (T) in.readObject();
      } catch (IOException | ClassNotFoundException e) {
        throw new LcdException(
            "The cluster and this machine have different builds of LCD (%s); give both the same lcd-spark.jar."
                .formatted(e),
            e);
      }
    }
    return value;
  }
}
