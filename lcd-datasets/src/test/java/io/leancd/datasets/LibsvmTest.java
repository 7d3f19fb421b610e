package io.leancd.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import io.leancd.api.Bits;
import io.leancd.api.Model;
import java.util.BitSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LibsvmTest extends Fixture {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "+1 1:1 3:0.5 \n-1\n+1 2:1 \n",
        "\uFEFF1 1:1 3:.5\r\n0\r\n\r\n1\t2:1\r\n",
        "# from scikit-learn\n1 0:1 2:0.5\n0 \n1 1:1\n",
        "1 qid:7 3:5e-1 1:1 # note\n0 qid:7\n1 qid:8 2:1\n",
        "1,4 1:1 3:0.5\n2\n 2:1\n"
      })
  void sparseRowsEqualDenseOnes(String text) {
    assertThat(cells(load(file("a", text))))
        .isDeepEqualTo(cells(load(csv("1,0,0.5\n0,0,0\n0,1,0\n"))));
  }

  @Test
  void theLabelIsCarried() {
    assertThat(labels(load(file("a", "+1 1:1\n-1 2:1\n")))).containsExactly("+1", "-1");
  }

  @Test
  void aLaterFileHasTheModelsWidthAndFirstIndex() {
    Model model = trainedOn(file("a", "1 0:1 3:1\n0 1:1\n"));
    assertThat(cells(later(model, file("b", "1 1:1\n")))).isDeepEqualTo(rows("0 1 0 0"));
    assertRefused(
        () -> later(model, file("b", "1 1:1\n1 4:1\n")), "line 2", "index 4 is outside 0..3");
  }

  @Test
  void widthAndFirstIndexMayBeGiven() {
    assertThat(cells(load(file("a", "1 1:1\n"), "width=3", "first-index=0")))
        .isDeepEqualTo(rows("0 1 0"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1 2:x | line 2: '2:x'",
        "1 2: | line 2: '2:'",
        "1 1:1 2 | line 2: '2'",
        "1 -2:1 | line 2: '-2:1'",
        "1 2:0,5 | line 2: '2:0,5'",
        "1 2:1 2:0 | line 2: index 2 comes twice",
        "1 2000000000:1 | 1048576"
      })
  void aBadPairIsLocated(String line, String phrase) {
    assertRefused(() -> load(file("a", "1 1:1\n" + line)), phrase);
  }

  @Test
  void aWideSparseFileStaysInBits() {
    Data data = load(file("a", "1 1:1 100000:1\n0 5:1\n"));
    assertThat(data.isBinary()).isTrue();
    long[] words = new long[Bits.words(data.columns())];
    data.copyBits(0, words);
    assertThat(BitSet.valueOf(words).stream()).containsExactly(0, 99_999);
  }
}
