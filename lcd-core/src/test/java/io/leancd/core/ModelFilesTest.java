package io.leancd.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leancd.api.AtomicFiles;
import io.leancd.api.BadInputException;
import io.leancd.api.LcdException;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.core.testing.Fixtures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ModelFilesTest {
  @TempDir Path folder;

  private Path file() {
    return folder.resolve("model.safetensors");
  }

  static Stream<Model> models() {
    Rbm top = Fixtures.rbm(Units.binary(3), 2, 1, 2);
    return Stream.of(
        Model.of(Fixtures.T).withMetadata(Map.of("note", "naïve \"text\"\n")),
        Model.of(Model.Kind.DBN, List.of(Fixtures.rbm(Units.gaussian(5, 0.3), 3, 1, 1), top)),
        Model.of(
            Model.Kind.DBM, List.of(Fixtures.rbm(Units.categorical(List.of(2, 3)), 3, 1, 1), top)));
  }

  @ParameterizedTest
  @MethodSource("models")
  void aModelComesBackWhole(Model model) {
    ModelFiles.save(model, file());
    assertThat(ModelFiles.load(file())).usingRecursiveComparison().isEqualTo(model);
  }

  private void writeByHand(String metadata) throws IOException {
    byte[] header =
        ("{"
                + metadata
                + """
                "weights":{"dtype":"F32","shape":[3,2],"data_offsets":[0,24]},
                "visible_bias":{"dtype":"F32","shape":[3],"data_offsets":[24,36]},
                "hidden_bias":{"dtype":"F64","shape":[2],"data_offsets":[36,52]}}\
                """)
            .getBytes(StandardCharsets.UTF_8);
    ByteBuffer bytes =
        ByteBuffer.allocate(8 + header.length + 52)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putLong(header.length)
            .put(header);
    DoubleStream.of(1, -1, 2, 0.5, -1.5, 1, 0.5, -0.5, 0)
        .forEach(value -> bytes.putFloat((float) value));
    Files.write(file(), bytes.putDouble(-1).putDouble(0.25).array());
  }

  @Test
  void threeTensorsWithoutMetadataAreABinaryRbm() throws IOException {
    writeByHand("");
    assertThat(ModelFiles.load(file()).bottom()).isEqualTo(Fixtures.T);
  }

  @Test
  void aNewerFormatIsRefused() throws IOException {
    writeByHand("\"__metadata__\":{\"format_version\":\"3\"},");
    assertThatThrownBy(() -> ModelFiles.load(file()))
        .hasMessageContainingAll(file().toString(), "format version 3", "upgrade");
  }

  @Test
  void everyTruncationIsRefusedByName() throws IOException {
    ModelFiles.save(Model.of(Fixtures.T), file());
    byte[] whole = Files.readAllBytes(file());
    for (int length = 0; length < whole.length; length++) {
      Files.write(file(), Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> ModelFiles.load(file()))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining(file().toString());
    }
  }

  @Test
  void aFlippedBitNeverChangesTheModelUnseen() throws IOException {
    ModelFiles.save(Model.of(Fixtures.T), file());
    byte[] whole = Files.readAllBytes(file());
    Random random = new Random(1);
    for (int at = 0; at < whole.length; at++) {
      byte[] damaged = whole.clone();
      damaged[at] ^= (byte) (1 << random.nextInt(8));
      Files.write(file(), damaged);
      try {
        assertThat(ModelFiles.load(file()).bottom()).isEqualTo(Fixtures.T);
      } catch (BadInputException refused) {
        assertThat(refused).hasMessageContaining(file().toString());
      }
    }
  }

  @Test
  void aFailedWriteLeavesTheEarlierFileAndNoLitter() {
    ModelFiles.save(Model.of(Fixtures.T), file());
    assertThatThrownBy(
            () ->
                AtomicFiles.write(
                    file(),
                    out -> {
                      out.write(new byte[100_000]);
                      throw new IOException("No space left on device");
                    }))
        .isInstanceOf(LcdException.class)
        .hasMessageContainingAll(file().toString(), "No space left");
    assertThat(ModelFiles.load(file()).bottom()).isEqualTo(Fixtures.T);
    assertThat(folder.toFile().list()).containsExactly("model.safetensors");
  }
}
