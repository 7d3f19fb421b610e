package io.leancd.api;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A trained machine of one or more layers, with a record of its origin. Immutable. */
public final class Model {
  /** How the layers make one distribution. */
  public enum Kind {
    /** One layer. */
    RBM,
    /** The top layer is an RBM; those below generate downwards and recognise upwards. */
    DBN,
    /** All layers are undirected. A shared layer's bias stands in both RBMs that meet there. */
    DBM
  }

  private static final Setting<Integer> FITTED_STEPS =
      Setting.integer("fitted_steps", "", 1, Integer.MAX_VALUE);

  private final Kind kind;
  private final List<Rbm> layers;
  private final SortedMap<String, String> metadata;

  private Model(Kind kind, List<Rbm> layers, SortedMap<String, String> metadata) {
    this.kind = kind;
    this.layers = List.copyOf(layers);
    this.metadata = Collections.unmodifiableSortedMap(metadata);
  }

  public static Model of(Rbm rbm) {
    return of(Kind.RBM, List.of(rbm));
  }

  /** A model of layers given from the bottom up. A stack of one layer is an RBM. */
  public static Model of(Kind kind, List<Rbm> layers) {
    if (layers.isEmpty() || (kind == Kind.RBM && layers.size() > 1)) {
      throw new BadInputException(
          "A model of kind %s cannot have %d layers.".formatted(kind, layers.size()));
    }
    for (int upper = 1; upper < layers.size(); upper++) {
      int below = layers.get(upper - 1).hiddenSize();
      if (!layers.get(upper).visible().equals(layers.get(upper - 1).hidden())) {
        throw new BadInputException(
            "Layer %d has %s visible units, but the layer below has %d binary hidden ones."
                .formatted(upper, layers.get(upper).visible(), below));
      }
    }
    return new Model(layers.size() == 1 ? Kind.RBM : kind, layers, new TreeMap<>());
  }

  public Kind kind() {
    return kind;
  }

  /** The layers from the bottom up. */
  public List<Rbm> layers() {
    return layers;
  }

  /** The bottom layer, which in an RBM is the whole model. */
  public Rbm bottom() {
    return layers.get(0);
  }

  /** Text that is saved with the model, such as its settings and preprocessing. */
  public SortedMap<String, String> metadata() {
    return metadata;
  }

  /** This model with more metadata, which replaces what it had under the same keys. */
  public Model withMetadata(Map<String, String> more) {
    SortedMap<String, String> merged = new TreeMap<>(metadata);
    merged.putAll(more);
    return new Model(kind, layers, merged);
  }

  /**
   * For a model that was fitted to short chains from visible noise, their Gibbs steps: it should be
   * sampled by just such chains. Any other model is sampled by chains that run until they mix.
   */
  public Optional<Integer> fittedSteps() {
    return Optional.ofNullable(metadata.get(FITTED_STEPS.key())).map(FITTED_STEPS::parse);
  }

  /** This model with other {@link #fittedSteps}, which its metadata hold. */
  public Model withFittedSteps(Optional<Integer> steps) {
    SortedMap<String, String> changed = new TreeMap<>(metadata);
    changed.remove(FITTED_STEPS.key());
    steps.ifPresent(count -> changed.put(FITTED_STEPS.key(), FITTED_STEPS.parse(count).toString()));
    return new Model(kind, layers, changed);
  }

  @Override
  public String toString() {
    return kind
        + " of "
        + bottom().visible()
        + layers.stream().map(layer -> " x " + layer.hiddenSize()).collect(Collectors.joining());
  }
}
