package io.leancd.cli.internal.run;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import com.google.common.base.Throwables;
import io.leancd.api.AtomicFiles;
import io.leancd.api.BadInputException;
import io.leancd.api.Settings;
import io.leancd.cli.internal.Json;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Settings in YAML or JSON, with nested or dotted keys. Values are read as the text that was typed,
 * for each setting to parse: YAML's own guesses would turn a column named {@code no} into false,
 * and a seed of {@code 010} into 8.
 */
final class ConfigFile {
  private static final long MOST_BYTES = 1 << 20;

  private final Path file;
  private final JsonParser parser;
  private final Map<String, Object> values = new HashMap<>();
  private final Map<String, Integer> lines = new HashMap<>();

  private ConfigFile(Path file, JsonParser parser) {
    this.file = file;
    this.parser = parser;
  }

  /** Reads JSON if the name ends in .json, else YAML. */
  static Settings read(Path file) {
    boolean json = file.toString().toLowerCase(Locale.ROOT).endsWith(".json");
    JsonFactory format =
        json
            ? JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                .build()
            : new YAMLFactory();
    try (Reader text = new UnicodeReader(Files.newInputStream(file));
        JsonParser parser = format.createParser(text)) {
      if (Files.size(file) > MOST_BYTES) {
        throw new BadInputException(
            "%s is over 1 MB, too large for a configuration; if it holds data, put --data before it."
                .formatted(file));
      }
      return new ConfigFile(file, parser).readDocument();
    } catch (IOException e) {
      throw new BadInputException(explain(file, json ? "JSON" : "YAML", e), e);
    }
  }

  /** Writes one dotted key a line, which suits keys that are both a value and a section. */
  static void write(Path file, String comment, Settings settings) {
    StringBuilder text = new StringBuilder("# " + comment + "\n");
    // A JSON value is a YAML value too, once it holds no character that YAML bars or folds.
    settings
        .asMap()
        .forEach(
            (key, value) ->
                text.append(key).append(": ").append(escaped(Json.write(value))).append('\n'));
    AtomicFiles.write(file, out -> out.write(text.toString().getBytes(StandardCharsets.UTF_8)));
  }

  private static String escaped(String json) {
    StringBuilder text = new StringBuilder();
    json.chars()
        .forEach(
            c ->
                text.append(
                    c < 0x7F || Character.isLetter(c)
                        ? Character.toString(c)
                        : "\\u%04x".formatted(c)));
    return text.toString();
  }

  private static String explain(Path file, String format, IOException failure) {
    Throwable cause = Throwables.getRootCause(failure);
    if (cause instanceof CharacterCodingException) {
      return "%s is not UTF-8 text; save it as UTF-8 or, if it holds data, put --data before it."
          .formatted(file);
    }
    if (cause instanceof MarkedYAMLException yaml) {
      return "%s, line %d, is not valid YAML (%s); write 'key: value' with plain spaces (no tabs or no-break spaces), and put odd values in single quotes."
          .formatted(file, yaml.getProblemMark().getLine() + 1, yaml.getProblem());
    }
    if (cause instanceof JsonProcessingException syntax && syntax.getLocation() != null) {
      return "%s, line %d, is not valid %s (%s); correct it."
          .formatted(
              file,
              syntax.getLocation().getLineNr(),
              format,
              syntax.getOriginalMessage().replaceFirst("( \\(start marker|: enable `).*", ""));
    }
    String reason = cause instanceof IOException io ? AtomicFiles.reason(io) : cause.getMessage();
    return "Cannot read the configuration %s (%s); name a YAML or JSON file."
        .formatted(file, reason);
  }

  private Settings readDocument() throws IOException {
    JsonToken first = parser.nextToken();
    if (first == JsonToken.START_OBJECT) {
      readSection("");
    } else if (first != null && !isBlank()) {
      throw refusal(
          "expected 'key: value', with a space after the colon; if this file holds data, put --data"
              + " before it");
    }
    while (parser.nextToken() != null) {
      if (!isBlank()) {
        throw refusal("a second document begins; keep one");
      }
    }
    return Settings.of(values);
  }

  private boolean isBlank() throws IOException {
    return parser.currentToken() == JsonToken.VALUE_NULL || parser.getText().isEmpty();
  }

  private void readSection(String prefix) throws IOException {
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = prefix + parser.currentName();
      int line = line();
      JsonToken token = parser.nextToken();
      if (token == JsonToken.START_OBJECT) {
        readSection(key + ".");
        continue;
      }
      Integer earlier = lines.put(key, line);
      if (earlier != null) {
        throw refusal("'%s' was already given on line %d; keep one".formatted(key, earlier));
      }
      values.put(key, token == JsonToken.START_ARRAY ? readList(key) : readScalar(key));
    }
  }

  private List<String> readList(String key) throws IOException {
    List<String> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(readScalar(key));
    }
    return items;
  }

  private String readScalar(String key) throws IOException {
    if (parser.currentToken() == JsonToken.VALUE_NULL) {
      throw refusal("'%s' lacks a value; give one or remove the key".formatted(key));
    }
    if (!parser.currentToken().isScalarValue()) {
      throw refusal("the list '%s' holds a list or a section; give plain values".formatted(key));
    }
    if (parser instanceof YAMLParser yaml && yaml.isCurrentAlias()) {
      throw refusal(
          "'%s' is a YAML alias, which is not supported; write the value out".formatted(key));
    }
    return parser.getText();
  }

  private int line() {
    return parser.currentTokenLocation().getLineNr();
  }

  private BadInputException refusal(String problem) {
    return new BadInputException("%s, line %d: %s.".formatted(file, line(), problem));
  }
}
