package io.leancd.cli.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Small inputs for the tests of commands. */
public final class Fixtures {
  public static final Path RESOURCES = Path.of("src/test/resources/io/leancd/cli");

  /** Small files as users have them, each of which is easy to misread. */
  public static final Path CASES = RESOURCES.resolve("cases");

  private Fixtures() {}

  /** Writes a table of 100 rows, alternately 111000 and 000111, under a header. */
  public static Path twoPatterns(Path folder) throws IOException {
    return Files.writeString(
        folder.resolve("patterns.csv"), "a,b,c,d,e,f\n" + "1,1,1,0,0,0\n0,0,0,1,1,1\n".repeat(50));
  }

  /** A command line that trains a tiny model quickly and writes no report, with more arguments. */
  public static Object[] train(Path data, Path out, Object... more) {
    return Stream.concat(
            Stream.of(
                "train",
                "--data",
                data,
                "--out",
                out,
                "--hidden",
                4,
                "--batch",
                10,
                "--set",
                "report=false"),
            Arrays.stream(more))
        .toArray();
  }

  /** The hash of a model's tensors. */
  public static String bits(Path model) {
    return Outcome.lcd("inspect", model, "--json").json().get("parameters_sha256").asText();
  }

  /** The name and bytes of each file in a folder. */
  public static Map<Path, ByteBuffer> contents(Path folder) throws IOException {
    Map<Path, ByteBuffer> contents = new TreeMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        contents.put(file.getFileName(), ByteBuffer.wrap(Files.readAllBytes(file)));
      }
    }
    return contents;
  }

  /** Writes random images of 4 x 4 where the named set mnist is looked for. */
  public static void tinyMnist(Path folder) throws IOException {
    int images = 200;
    Path mnist = Files.createDirectory(folder.resolve("mnist"));
    byte[] pixels = new byte[images * 16];
    new Random(1).nextBytes(pixels);
    for (String part : new String[] {"train", "t10k"}) {
      Files.write(
          mnist.resolve(part + "-images-idx3-ubyte.gz"),
          ByteBuffer.allocate(16 + pixels.length)
              .putInt(0x803)
              .putInt(images)
              .putInt(4)
              .putInt(4)
              .put(pixels)
              .array());
      Files.write(
          mnist.resolve(part + "-labels-idx1-ubyte.gz"),
          ByteBuffer.allocate(8 + images).putInt(0x801).putInt(images).array());
    }
  }

  /** Copies a folder of the resources, so that a test may change it. */
  public static void copyResources(String name, Path into) throws IOException {
    Path kept = RESOURCES.resolve(name);
    try (Stream<Path> files = Files.walk(kept)) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, into.resolve(kept.relativize(file)));
      }
    }
  }
}
