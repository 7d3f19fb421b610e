package io.leancd.cli.internal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Small inputs for the tests of commands. */
public final class Fixtures {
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
}
