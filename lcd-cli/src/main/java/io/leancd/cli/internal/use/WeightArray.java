package io.leancd.cli.internal.use;

import io.leancd.api.BadInputException;
import io.leancd.datasets.NumericArray;
import java.util.List;
import java.util.Optional;

/**
 * Weights from elsewhere, as a matrix with the visible units in our order.
 *
 * @param states of each column, if the array had an axis for them; else 0
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record WeightArray(float[][] weights, float[] visibleBias, boolean transposed, int states) {
  /** Its rows are hidden units, which settles the way round of a square matrix. */
  static final String SCIKIT_WEIGHTS = "components_";

  /**
   * @param rowsAreHidden if the user says so
   */
  static WeightArray ofMatrix(
      String name,
      NumericArray matrix,
      float[] visibleBias,
      int hidden,
      Optional<Boolean> rowsAreHidden) {
    List<Integer> shape = matrix.shape();
    int visible = visibleBias.length;
    boolean transposed =
        rowsAreHidden.orElse(
            visible == hidden ? name.equals(SCIKIT_WEIGHTS) : shape.get(0) == hidden);
    if (!shape.equals(transposed ? List.of(hidden, visible) : List.of(visible, hidden))) {
      throw new BadInputException(
          "'%s' is %s, which does not fit %d visible and %d hidden biases; check the arrays' names%s."
              .formatted(
                  name,
                  NamedArrays.inWords(shape),
                  visible,
                  hidden,
                  rowsAreHidden.isPresent() ? " and --weight-rows" : ""));
    }
    if (visible == hidden && rowsAreHidden.isEmpty() && !transposed) {
      throw new BadInputException(
          "'%s' is square, so it fits either way round; add --weight-rows visible or hidden."
              .formatted(name));
    }
    return new WeightArray(
        weights(matrix.values(), visible, hidden, transposed), visibleBias, transposed, 0);
  }

  /**
   * From an axis each for sites, states and hidden units. The last comes first or last, and the
   * others as in the matrix of biases.
   */
  static WeightArray ofPotts(
      String name,
      NumericArray array,
      NumericArray biases,
      int hidden,
      Optional<Boolean> rowsAreHidden,
      int states) {
    List<Integer> grid = biases.shape();
    boolean first = array.shape().equals(List.of(hidden, grid.get(0), grid.get(1)));
    boolean last = array.shape().equals(List.of(grid.get(0), grid.get(1), hidden));
    if (!rowsAreHidden.map(stated -> stated ? first : last).orElse(first || last)
        || !grid.contains(states)) {
      throw new BadInputException(
          "'%s' is %s, which does not fit %s visible biases, %d hidden ones and %d states; check the arrays' names, --categories and --weight-rows."
              .formatted(
                  name,
                  NamedArrays.inWords(array.shape()),
                  NamedArrays.inWords(grid),
                  hidden,
                  states));
    }
    if (grid.get(0).equals(grid.get(1))) {
      throw new BadInputException(
          "'%s' has as many sites as states, so they cannot be told apart; save it as a matrix with a row for each state, site by site."
              .formatted(name));
    }
    int visible = grid.get(0) * grid.get(1);
    float[][] stored = weights(array.values(), visible, hidden, first);
    double[] storedBias = biases.values();
    float[][] weights = new float[visible][];
    float[] bias = new float[visible];
    for (int unit = 0; unit < visible; unit++) {
      int at = grid.get(1) == states ? unit : unit % states * grid.get(1) + unit / states;
      weights[unit] = stored[at];
      bias[unit] = (float) storedBias[at];
    }
    return new WeightArray(weights, bias, first, states);
  }

  private static float[][] weights(double[] cells, int visible, int hidden, boolean transposed) {
    float[][] weights = new float[visible][hidden];
    for (int i = 0; i < visible; i++) {
      for (int j = 0; j < hidden; j++) {
        weights[i][j] = (float) cells[transposed ? j * visible + i : i * hidden + j];
      }
    }
    return weights;
  }
}
