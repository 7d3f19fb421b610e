package io.leancd.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.spi.BoundProvider;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Strangers' jars, as {@code --plugins} meets them. */
class PluginJarsTest {
  private static final String SOURCE =
      """
      import io.leancd.api.Settings;
      import io.leancd.api.spi.*;
      import java.util.Arrays;

      public class Wide implements BoundProvider, BoundProvider.Bounds {
        float reach() { return Float.POSITIVE_INFINITY; }
        public String name() { return "mine"; }
        public String summary() { return "Mine."; }
        public Bounds start(RoundedWeights weights, Settings settings) { return this; }
        public void prepare() {}
        public void bound(States states, int chain, float[] lower, float[] upper) {
          Arrays.fill(lower, -reach());
          Arrays.fill(upper, reach());
        }
        public static class Narrow extends Wide { float reach() { return 0; } }
        public static class Throwing extends Wide { float reach() { throw new Error("oops"); } }
        public static class Unmade extends Wide { public Unmade() { throw new Error("oops"); } }
        public static class Rival extends Wide { public String name() { return "triangle"; } }
        public static class Orphan extends Lost {}
        public static class Lost extends Wide {}
      }
      """;

  @TempDir static Path classes;
  @TempDir Path folder;

  @BeforeAll
  static void compile() throws IOException {
    Path source = Files.writeString(classes.resolve("Wide.java"), SOURCE);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();
  }

  private Outcome trainWith(String provider) throws IOException {
    try (JarOutputStream jar =
        new JarOutputStream(Files.newOutputStream(folder.resolve("a.jar")))) {
      jar.putNextEntry(new JarEntry("META-INF/services/" + BoundProvider.class.getName()));
      jar.write(provider.getBytes(StandardCharsets.UTF_8));
      for (String name :
          new String[] {"", "$Narrow", "$Throwing", "$Unmade", "$Rival", "$Orphan"}) {
        jar.putNextEntry(new JarEntry("Wide" + name + ".class"));
        Files.copy(classes.resolve("Wide" + name + ".class"), jar);
      }
    }
    Path data = Files.writeString(folder.resolve("rows.csv"), "a,b,c\n0,1,1\n1,0,1\n1,1,0\n");
    return Outcome.lcd(
        "train",
        "--data",
        data,
        "--out",
        folder.resolve("run"),
        "--plugins",
        folder,
        "--bound=mine",
        "--sampler=bound",
        "--verify",
        "--epochs=2",
        "--set=init.deviation=1",
        "--set=report=false");
  }

  @Test
  void aBoundFromAJarTrains() throws IOException {
    trainWith("Wide").succeeded();
    assertThat(folder.resolve("run/config.yaml")).content().contains("mine");
  }

  @ParameterizedTest
  @CsvSource({
    "Absent,        2, Absent,        failed to load",
    "Wide$Unmade,   2, Wide$Unmade,   oops",
    "Wide$Orphan,   2, Wide$Orphan,   Wide$Lost",
    "Wide$Rival,    2, Wide$Rival,    Triangle",
    "Wide$Throwing, 1, Wide$Throwing, oops",
    "Wide$Narrow,   1, mine,          differs from plain at"
  })
  void aFaultyOneIsNamed(String provider, int exitCode, String name, String cause)
      throws IOException {
    trainWith(provider).failed(exitCode, name, cause);
  }
}
