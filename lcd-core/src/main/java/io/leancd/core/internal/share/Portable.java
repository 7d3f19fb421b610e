package io.leancd.core.internal.share;

import com.google.common.collect.Maps;
import io.leancd.api.DataSet;
import io.leancd.api.Model;
import io.leancd.api.Settings;
import io.leancd.api.spi.Plugins;
import io.leancd.core.internal.io.ModelFormat;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Supplier;

/** A value that can go to another machine. It is packed only if it does. */
public interface Portable<T> extends Serializable {
  /** The value, which may be unpacked anew at each call. */
  T get();

  static Portable<DataSet> of(DataSet rows) {
    return new AtHome<>(rows, () -> new PackedRows(rows));
  }

  static Portable<Model> of(Model model) {
    return new AtHome<>(
        model,
        () -> {
          byte[] file = bytes(model);
          return () -> model(file);
        });
  }

  /** Settings are read from their text, so only that has to travel. */
  static Portable<Settings> of(Settings settings) {
    return new AtHome<>(
        settings,
        () -> {
          TreeMap<String, Object> texts =
              new TreeMap<>(
                  Maps.transformValues(
                      settings.asMap(),
                      value ->
                          value instanceof List<?> items
                              ? items.stream().map(Object::toString).toList()
                              : value.toString()));
          return () -> Settings.of(texts);
        });
  }

  /** Another machine has its own. */
  static Portable<Plugins> of(Plugins plugins) {
    return new AtHome<>(plugins, () -> Plugins::installed);
  }

  private static byte[] bytes(Model model) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      ModelFormat.content(model).write(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  private static Model model(byte[] file) {
    try {
      return ModelFormat.read(new ByteArrayInputStream(file), "A model from another machine");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The value itself, whose packed form is serialized in its place. */
  record AtHome<T>(T get, Supplier<Portable<T>> packed) implements Portable<T> {
    private Object writeReplace() {
      return packed.get();
    }
  }
}
