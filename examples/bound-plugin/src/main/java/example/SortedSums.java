package example;

import io.leancd.api.Bits;
import io.leancd.api.Settings;
import io.leancd.api.spi.BoundProvider;
import io.leancd.api.spi.RoundedWeights;
import io.leancd.api.spi.States;
import java.util.Arrays;

/** With N ones, an input lies between the sums of the unit's N smallest and N largest weights. */
public final class SortedSums implements BoundProvider {
  @Override
  public String name() {
    return "sorted-sums";
  }

  @Override
  public String summary() {
    return "Bounds an input by the sums of the unit's smallest and largest weights.";
  }

  @Override
  public Bounds start(RoundedWeights weights, Settings settings) {
    int inputs = weights.inputs();
    int[] column = new int[inputs];
    // smallest[n][j] is the sum of the n smallest weights of output j, in quanta.
    int[][] smallest = new int[inputs + 1][weights.outputs()];
    return new Bounds() {
      @Override
      public void prepare() {
        for (int j = 0; j < weights.outputs(); j++) {
          weights.copyColumn(j, column);
          Arrays.sort(column);
          for (int n = 0; n < inputs; n++) {
            smallest[n + 1][j] = smallest[n][j] + column[n];
          }
        }
      }

      @Override
      public void bound(States states, int chain, float[] lower, float[] upper) {
        int ones = Bits.count(states.bits()[chain]);
        for (int j = 0; j < weights.outputs(); j++) {
          lower[j] = weights.input(smallest[ones][j]);
          upper[j] = weights.input(smallest[inputs][j] - smallest[inputs - ones][j]);
        }
      }
    };
  }
}
