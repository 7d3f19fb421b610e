package io.leancd.core.internal.infer;

import com.google.common.primitives.Floats;
import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.core.internal.units.HiddenLayer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
  private static final Pattern ITEM = Pattern.compile("h?(\\d{1,9})\\s*=\\s*(\\S+)");

  /** In deviations of a continuous unit: far beyond any row, and far from a float's end. */
  private static final float FARTHEST = 1000;

  private HeldHidden() {}

  /** The state of each held unit, from 0. */
  static Map<Integer, Float> parse(List<String> items, Model model) {
    if (!items.isEmpty() && model.layers().size() > 1) {
      throw new BadInputException(
          "`sample.hidden` is for an RBM; leave it out, or reconstruct a stack's rows from its"
              + " features.");
    }
    Map<Integer, Float> held = new TreeMap<>();
    for (String item : items) {
      Matcher parts = ITEM.matcher(item.strip());
      int unit = parts.matches() ? Integer.parseInt(parts.group(1)) - 1 : -1;
      if (unit < 0 || unit >= model.bottom().hiddenSize()) {
        throw new BadInputException(
            "`sample.hidden` has '%s'; give a unit from h1 to h%d and its state, as in h1=1 or h1=0."
                .formatted(item, model.bottom().hiddenSize()));
      }
      if (held.put(unit, state(item, parts.group(2), model.bottom())) != null) {
        throw new BadInputException(
            "`sample.hidden` names h%d twice; keep one.".formatted(unit + 1));
      }
    }
    return held;
  }

  private static float state(String item, String text, Rbm rbm) {
    float state = Objects.requireNonNullElse(Floats.tryParse(text), Float.NaN);
    HiddenLayer layer = HiddenLayer.statesOf(rbm.hiddenType());
    if (layer.isFreeBits()
        ? state != 0 && state != 1
        : !layer.spans(state) || Math.abs(state) > FARTHEST) {
      throw new BadInputException(
          "`sample.hidden` has '%s'; give %s, as in h1=1 or h1=0."
              .formatted(
                  item,
                  layer.isFreeBits()
                      ? "a state of 0 or 1"
                      : layer.span() + ", of a size up to 1000"));
    }
    return state;
  }

  /** The model in which the held units have become visible biases. */
  public static Model modelOf(Model model, Map<Integer, Float> held) {
    return Model.of(given(model.bottom(), held))
        .withLadder(model.ladder().stream().map(rung -> given(rung, held)).toList())
        .withMetadata(model.metadata())
        .withTrainingLogZ(OptionalDouble.empty());
  }

  private static Rbm given(Rbm rbm, Map<Integer, Float> held) {
    int[] free =
        IntStream.range(0, rbm.hiddenSize()).filter(unit -> !held.containsKey(unit)).toArray();
    float[] visibleBias = rbm.visibleBias();
    // An RBM needs a hidden unit, though it be one without weights.
    float[][] weights = new float[visibleBias.length][Math.max(1, free.length)];
    for (int visible = 0; visible < weights.length; visible++) {
      for (Map.Entry<Integer, Float> unit : held.entrySet()) {
        visibleBias[visible] += unit.getValue() * rbm.weight(visible, unit.getKey());
      }
      for (int unit = 0; unit < free.length; unit++) {
        weights[visible][unit] = rbm.weight(visible, free[unit]);
      }
    }
    int[] kept = free.length == 0 ? new int[1] : free;
    return new Rbm(
        rbm.visible(),
        weights,
        visibleBias,
        of(kept, rbm.hiddenBias()),
        rbm.hiddenType(),
        Arrays.stream(rbm.potential()).map(row -> of(kept, row)).toArray(float[][]::new));
  }

  private static float[] of(int[] units, float[] all) {
    return Floats.toArray(Arrays.stream(units).mapToObj(unit -> all[unit]).toList());
  }
}
