package io.leancd.core.internal.infer;

import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Samples with some hidden units held. The other units have an RBM of their own, which is sampled
 * as any is.
 */
public final class HeldHidden {
  private static final Pattern ITEM = Pattern.compile("h?(\\d{1,9})\\s*=\\s*([01])(?:\\.0)?");

  private HeldHidden() {}

  /** Whether each held unit, from 0, is on. */
  static Map<Integer, Boolean> parse(List<String> items, Model model) {
    if (!items.isEmpty() && model.layers().size() > 1) {
      throw new BadInputException(
          "`sample.hidden` is for an RBM; leave it out, or reconstruct a stack's rows from its"
              + " features.");
    }
    Map<Integer, Boolean> held = new TreeMap<>();
    for (String item : items) {
      Matcher parts = ITEM.matcher(item.strip());
      int unit = parts.matches() ? Integer.parseInt(parts.group(1)) - 1 : -1;
      if (unit < 0 || unit >= model.bottom().hiddenSize()) {
        throw new BadInputException(
            "`sample.hidden` has '%s'; give a unit from h1 to h%d and its state, as in h1=1 or h1=0."
                .formatted(item, model.bottom().hiddenSize()));
      }
      if (held.put(unit, parts.group(2).equals("1")) != null) {
        throw new BadInputException(
            "`sample.hidden` names h%d twice; keep one.".formatted(unit + 1));
      }
    }
    return held;
  }

  /** The model in which the held units have become visible biases. */
  public static Model modelOf(Model model, Map<Integer, Boolean> held) {
    return Model.of(given(model.bottom(), held))
        .withLadder(model.ladder().stream().map(rung -> given(rung, held)).toList())
        .withMetadata(model.metadata())
        .withTrainingLogZ(OptionalDouble.empty());
  }

  private static Rbm given(Rbm rbm, Map<Integer, Boolean> held) {
    int[] free =
        IntStream.range(0, rbm.hiddenSize()).filter(unit -> !held.containsKey(unit)).toArray();
    float[] visibleBias = rbm.visibleBias();
    // An RBM needs a hidden unit, though it be one without weights.
    float[][] weights = new float[visibleBias.length][Math.max(1, free.length)];
    for (int visible = 0; visible < weights.length; visible++) {
      for (Map.Entry<Integer, Boolean> unit : held.entrySet()) {
        visibleBias[visible] += unit.getValue() ? rbm.weight(visible, unit.getKey()) : 0;
      }
      for (int unit = 0; unit < free.length; unit++) {
        weights[visible][unit] = rbm.weight(visible, free[unit]);
      }
    }
    float[] all = rbm.hiddenBias();
    float[] hiddenBias = new float[weights[0].length];
    for (int unit = 0; unit < free.length; unit++) {
      hiddenBias[unit] = all[free[unit]];
    }
    return new Rbm(rbm.visible(), weights, visibleBias, hiddenBias);
  }
}
