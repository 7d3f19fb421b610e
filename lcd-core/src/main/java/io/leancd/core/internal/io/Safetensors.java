package io.leancd.core.internal.io;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import io.leancd.api.AtomicFiles;
import io.leancd.api.BadInputException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The content of a safetensors file: eight bytes that give the header's length, a JSON header, and
 * the tensors' bytes.
 */
public record Safetensors(SortedMap<String, Tensor> tensors, SortedMap<String, String> metadata) {
  private static final String METADATA = "__metadata__";
  private static final String CHECKSUM = "checksum_sha256";

  /** The format's own limit. */
  private static final long LONGEST_HEADER = 100_000_000;

  private static final Map<String, Integer> WIDTHS = Map.of("F32", 4, "F64", 8, "I64", 8);

  /** SHA-256 of the tensors' bytes, in the order of their names. */
  public String tensorHash() {
    Hasher hasher = Hashing.sha256().newHasher();
    tensors.values().forEach(tensor -> hasher.putBytes(tensor.bytes()));
    return hasher.hash().toString();
  }

  /** Covers the names, shapes and metadata too, as damage there would also pass unseen. */
  private String checksum() {
    Hasher hasher = Hashing.sha256().newHasher().putString(tensorHash(), StandardCharsets.UTF_8);
    tensors.forEach(
        (name, tensor) ->
            hasher.putString(
                "\n" + name + tensor.dtype() + tensor.shape(), StandardCharsets.UTF_8));
    metadata.forEach(
        (key, value) -> hasher.putString("\n" + key + "=" + value, StandardCharsets.UTF_8));
    return hasher.hash().toString();
  }

  /** Writes the file atomically. */
  public void write(Path file) {
    AtomicFiles.write(file, this::write);
  }

  /** Writes the content, with a checksum in its metadata. */
  public void write(OutputStream out) throws IOException {
    Map<String, String> sealed = new TreeMap<>(metadata);
    sealed.put(CHECKSUM, checksum());
    Map<String, Object> header = new LinkedHashMap<>(Map.of(METADATA, sealed));
    long offset = 0;
    for (Map.Entry<String, Tensor> entry : tensors.entrySet()) {
      Tensor tensor = entry.getValue();
      long end = offset + tensor.bytes().remaining();
      header.put(
          entry.getKey(),
          new TreeMap<>(
              Map.of(
                  "dtype",
                  tensor.dtype(),
                  "shape",
                  tensor.shape(),
                  "data_offsets",
                  List.of(offset, end))));
      offset = end;
    }
    byte[] json = Json.write(header).getBytes(StandardCharsets.UTF_8);
    // Spaces pad the header so that readers can map the tensors at aligned addresses.
    byte[] padding = " ".repeat(-json.length & 7).getBytes(StandardCharsets.UTF_8);

    out.write(
        ByteBuffer.allocate(Long.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putLong(json.length + padding.length)
            .array());
    out.write(json);
    out.write(padding);
    for (Tensor tensor : tensors.values()) {
      Channels.newChannel(out).write(tensor.bytes());
    }
  }

  /**
   * Reads a file, and verifies its checksum if it has one.
   *
   * @throws BadInputException naming the file, if it is missing, of another format or damaged
   */
  public static Safetensors read(Path file) {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      Safetensors content = read(in, file.toString());
      if (in.read() >= 0) {
        throw damaged(file.toString(), "it has bytes after its last tensor");
      }
      return content;
    } catch (IOException e) {
      throw new BadInputException(
          "Cannot read %s (%s); check the path.".formatted(file, AtomicFiles.reason(e)), e);
    }
  }

  /**
   * Reads up to the last tensor's end and no further. {@code file} names the source in messages.
   */
  public static Safetensors read(InputStream in, String file) throws IOException {
    byte[] start = in.readNBytes(Long.BYTES + 1);
    long headerLength =
        start.length < Long.BYTES
            ? 0
            : ByteBuffer.wrap(start).order(ByteOrder.LITTLE_ENDIAN).getLong();
    if (headerLength < 2
        || headerLength > LONGEST_HEADER
        || (start.length > Long.BYTES && start[Long.BYTES] != '{')) {
      throw new BadInputException(
          file
              + " is not a safetensors file; give a file that LCD wrote, or make one from arrays of"
              + " weights with `Model.of()`.");
    }
    byte[] json = Bytes.concat(new byte[] {'{'}, in.readNBytes((int) headerLength - 1));
    if (json.length < headerLength) {
      throw damaged(file, "it ends within its header");
    }
    try {
      JsonNode header = Json.MAPPER.readTree(json);
      return verified(file, readTensors(file, header, in), header.path(METADATA));
    } catch (JsonProcessingException e) {
      throw damaged(file, "its header is not JSON");
    }
  }

  private static SortedMap<String, Tensor> readTensors(String file, JsonNode header, InputStream in)
      throws IOException {
    List<Map.Entry<String, JsonNode>> inFileOrder =
        header.properties().stream()
            .filter(entry -> !entry.getKey().equals(METADATA))
            .sorted(
                Comparator.<Map.Entry<String, JsonNode>>comparingLong(
                        entry -> offset(entry.getValue(), 0))
                    .thenComparingLong(entry -> offset(entry.getValue(), 1)))
            .toList();
    SortedMap<String, Tensor> tensors = new TreeMap<>();
    long position = 0;
    for (Map.Entry<String, JsonNode> entry : inFileOrder) {
      String dtype = entry.getValue().path("dtype").asText();
      List<Integer> shape =
          entry.getValue().path("shape").valueStream().map(size -> size.asInt(-1)).toList();
      Integer width = WIDTHS.get(dtype);
      if (width == null) {
        throw new BadInputException(
            "%s holds '%s' as type '%s'; save it as float32."
                .formatted(file, entry.getKey(), dtype));
      }
      double size = shape.stream().mapToDouble(Integer::doubleValue).reduce(width, (a, b) -> a * b);
      long end = offset(entry.getValue(), 1);
      if (shape.stream().anyMatch(n -> n < 0)
          || offset(entry.getValue(), 0) != position
          || (double) (end - position) != size
          || size > Integer.MAX_VALUE) {
        throw damaged(file, "the shape and place of '" + entry.getKey() + "' disagree");
      }
      byte[] bytes = in.readNBytes((int) size);
      if (bytes.length < size) {
        throw damaged(file, "it ends within '" + entry.getKey() + "'");
      }
      tensors.put(entry.getKey(), new Tensor(dtype, shape, ByteBuffer.wrap(bytes)));
      position = end;
    }

    return tensors;
  }

  private static long offset(JsonNode description, int end) {
    return description.path("data_offsets").path(end).asLong(-1);
  }

  private static Safetensors verified(
      String file, SortedMap<String, Tensor> tensors, JsonNode texts) {
    SortedMap<String, String> metadata = new TreeMap<>();
    texts.properties().forEach(entry -> metadata.put(entry.getKey(), entry.getValue().asText()));
    String expected = metadata.remove(CHECKSUM);
    Safetensors content = new Safetensors(tensors, metadata);
    if (expected != null && !expected.equals(content.checksum())) {
      throw new BadInputException(
          "%s is damaged (its checksum does not match); copy it again or, if you edited it, remove '%s' from its metadata."
              .formatted(file, CHECKSUM));
    }
    return content;
  }

  /** Refuses a file whose version under this key is beyond what this release knows. */
  void requireVersion(String file, String key, int newest) {
    String text = metadata.getOrDefault(key, "1");
    Integer version = Ints.tryParse(text);
    if (version == null || version < 1 || version > newest) {
      throw new BadInputException(
          "%s has format version %s, but this release reads up to version %d; upgrade LCD."
              .formatted(file, text, newest));
    }
  }

  private static BadInputException damaged(String file, String why) {
    return new BadInputException(
        "%s is truncated or damaged (%s); copy it again from its source.".formatted(file, why));
  }
}
