package io.leancd.api;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An immutable map from dotted keys to values, which each {@link Setting} checks as it is read. */
public final class Settings {
  private static final int MOST_KEYS_LISTED = 20;
  private static final Settings NONE = new Settings(new TreeMap<>());

  private final SortedMap<String, Object> values;

  private Settings(SortedMap<String, Object> values) {
    this.values = Collections.unmodifiableSortedMap(values);
  }

  /** No key set, so that every setting has its default. */
  public static Settings defaults() {
    return NONE;
  }

  /** Settings from strings, numbers, booleans and lists. Nested maps become dotted keys. */
  public static Settings of(Map<String, ?> values) {
    SortedMap<String, Object> flat = new TreeMap<>();
    values.forEach((key, value) -> flatten(String.valueOf(key), value, flat));
    return new Settings(flat);
  }

  private static void flatten(String key, @Nullable Object value, Map<String, Object> into) {
    if (value instanceof Map<?, ?> nested) {
      nested.forEach((name, inner) -> flatten(key + "." + name, inner, into));
    } else if (value == null
        || (value instanceof Collection<?> items && items.stream().anyMatch(Objects::isNull))) {
      throw new BadInputException(
          "Setting '%s' lacks a value; give one or remove the key.".formatted(key));
    } else if (into.put(key, value instanceof Collection<?> items ? List.copyOf(items) : value)
        != null) {
      throw new BadInputException("Setting '%s' is given twice; keep one.".formatted(key));
    }
  }

  public Settings with(String key, Object value) {
    // Map.of would meet a null with an exception that names nothing.
    return overriddenBy(of(Collections.singletonMap(key, value)));
  }

  public <T> Settings with(Setting<T> setting, T value) {
    return with(setting.key(), value);
  }

  /** These settings and {@code others}, which win where both have a key. */
  public Settings overriddenBy(Settings others) {
    SortedMap<String, Object> merged = new TreeMap<>(values);
    merged.putAll(others.values);
    return new Settings(merged);
  }

  /** The settings whose keys pass the test. */
  public Settings filter(Predicate<String> keys) {
    SortedMap<String, Object> kept = new TreeMap<>(values);
    kept.keySet().removeIf(keys.negate());
    return new Settings(kept);
  }

  /** The keys that begin with {@code prefix} and a dot, without that beginning. */
  public Settings under(String prefix) {
    SortedMap<String, Object> inner = new TreeMap<>();
    filter(key -> key.startsWith(prefix + "."))
        .values
        .forEach((key, value) -> inner.put(key.substring(prefix.length() + 1), value));
    return new Settings(inner);
  }

  /** Whether the key was set, whatever its default. */
  public boolean has(Setting<?> setting) {
    return values.containsKey(setting.key());
  }

  /** The value given, else the default, else nothing. */
  public <T> Optional<T> find(Setting<T> setting) {
    Object raw = values.get(setting.key());
    return raw == null ? setting.defaultValue() : Optional.of(setting.parse(raw));
  }

  /**
   * The value given, else the default.
   *
   * @throws BadInputException if there is neither, or the value is not allowed
   */
  public <T> T get(Setting<T> setting) {
    return find(setting)
        .orElseThrow(
            () ->
                new BadInputException(
                    "Setting '%s' is missing; give %s."
                        .formatted(setting.key(), setting.expected())));
  }

  /** Refuses any key that is not {@code known}, naming the nearest one that is. */
  public void requireKnown(Collection<? extends Setting<?>> known) {
    List<String> keys = known.stream().map(Setting::key).distinct().sorted().toList();
    for (String key : values.keySet()) {
      if (!keys.contains(key)) {
        String remedy =
            nearestKey(key, known)
                .map("did you mean '%s'?"::formatted)
                .orElse(
                    keys.size() > MOST_KEYS_LISTED
                        ? "`knownSettings()` lists the keys."
                        : "the keys are " + String.join(", ", keys) + ".");
        throw new BadInputException("Unknown setting '%s'; %s".formatted(key, remedy));
      }
    }
  }

  /** The known key that was most likely meant by another word, if any is near. */
  public static Optional<String> nearestKey(String typed, Collection<? extends Setting<?>> known) {
    return Spelling.nearest(typed, known.stream().map(Setting::key).sorted().toList());
  }

  /** These settings, with each of {@code wanted} checked and set to its typed value or default. */
  public Settings resolve(Collection<? extends Setting<?>> wanted) {
    SortedMap<String, Object> resolved = new TreeMap<>(values);
    wanted.forEach(setting -> find(setting).ifPresent(value -> resolved.put(setting.key(), value)));
    return new Settings(resolved);
  }

  /** The keys that were set, in alphabetical order. */
  public SortedMap<String, Object> asMap() {
    return values;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Settings that && values.equals(that.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
