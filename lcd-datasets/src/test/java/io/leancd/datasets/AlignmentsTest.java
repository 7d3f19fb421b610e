package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AlignmentsTest extends Fixture {
  private static final String STOCKHOLM =
"""
# STOCKHOLM 1.0
#=GF ID family

one/3-8 ACD.
#=GR one/3-8 SS HHH.
two     A-EF

one/3-8 GHI
two     G.K
//
""";

  @Test
  void stockholmBlocksAreJoined() {
    Data data = load(file("a.sto", STOCKHOLM));
    assertThat(spelled(data, "")).containsExactly("ACD-GHI", "A-EFG-K");
    assertThat(ids(data)).containsExactly("one/3-8", "two");
  }

  @Test
  void stockholmThatIsCutOrRaggedIsRefused() {
    assertRefused(() -> load(file("a.sto", STOCKHOLM.replace("//\n", ""))), "a.sto");
    assertRefused(() -> load(file("a.sto", STOCKHOLM.replace("G.K", "G."))), "a.sto", "two");
    assertRefused(() -> load(file("a.sto", STOCKHOLM + STOCKHOLM)), "a.sto", "alignment");
  }

  @Test
  void chosenSitesKeepTheirNumbersInLaterData() {
    Path file = file("a.sto", STOCKHOLM);
    Data later = later(trainedOn(file, "sites=3,5-7"), file);
    assertThat(spelled(later, "")).containsExactly("DGHI", "EG-K");
    assertThat(later.preprocessing().sites()).containsExactly(3, 5, 6, 7);
    assertThat(Reference.named(later, "one").orElseThrow().residueNumbers())
        .containsEntry(3, 5)
        .containsEntry(5, 6);
    assertRefused(() -> load(file, "sites=5-8"), "`data.sites`", "7");
  }

  @Test
  void noHeldOutSequenceHasANeighbourInTraining() {
    Random random = new Random(1);
    StringBuilder fasta = new StringBuilder();
    char[] letters = new char[20];
    for (int row = 0; row < 300; row++) {
      // Chains of five, each of which has drifted from the last.
      for (int change = 0; change < (row % 5 == 0 ? 200 : 3); change++) {
        letters[random.nextInt(20)] = "ACDEFGHIKL".charAt(random.nextInt(10));
      }
      fasta.append(">s").append(row).append('\n').append(letters).append('\n');
    }
    Path file = file("a.fa", fasta.toString());
    TrainingData apart =
        loader.forTraining(settings(file, "validation-fraction=0.2", "validation-identity=0.8"));
    assertThat(apart.validation().orElseThrow().rows()).isEqualTo(60);
    assertThat(withANeighbour(apart)).isZero();
    assertThat(withANeighbour(loader.forTraining(settings(file, "validation-fraction=0.2"))))
        .isGreaterThan(40);
    assertRefused(() -> load(file, "validation-identity=0.8"), "`data.validation-fraction=0.1`");
  }

  private static long withANeighbour(TrainingData data) {
    List<String> training = spelled(data.training(), "");
    return spelled(data.validation().orElseThrow(), "").stream()
        .filter(
            held ->
                training.stream()
                    .anyMatch(
                        other ->
                            IntStream.range(0, 20)
                                    .filter(site -> held.charAt(site) == other.charAt(site))
                                    .count()
                                >= 16))
        .count();
  }
}
