package io.leancd.core.internal.io;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.leancd.api.BadInputException;

/** The JSON inside file headers. */
public final class Json {
  static final ObjectMapper MAPPER = new ObjectMapper();

  private Json() {}

  /** Maps, lists, strings, numbers and booleans as one line. */
  public static String write(Object value) {
    return MAPPER.valueToTree(value).toString();
  }

  /** Reads what we wrote into a file whose checksum has been verified. */
  static <T> T read(String text, TypeReference<T> type) {
    try {
      return MAPPER.readValue(text, type);
    } catch (JsonProcessingException e) {
      throw new BadInputException("A file's metadata is damaged: " + e.getOriginalMessage(), e);
    }
  }
}
