package io.leancd.api;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

  private static final Setting<Double> TRAINING_LOG_Z =
      Setting.real("training_log_z", "", "that is finite", any -> true);

  private final Kind kind;
  private final List<Rbm> layers;
  private final SortedMap<String, String> metadata;
  private final List<Rbm> ladder;
  private final Optional<DataSet> equilibrium;

  private Model(
      Kind kind,
      List<Rbm> layers,
      SortedMap<String, String> metadata,
      List<Rbm> ladder,
      Optional<DataSet> equilibrium) {
    this.equilibrium = equilibrium;
    this.ladder = List.copyOf(ladder);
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
    if (layers.size() > 1 && layers.stream().anyMatch(layer -> layer.hiddenType().isContinuous())) {
      throw new BadInputException("The layers of a stack must have binary hidden units.");
    }
    for (int upper = 1; upper < layers.size(); upper++) {
      int below = layers.get(upper - 1).hiddenSize();
      if (!layers.get(upper).visible().equals(layers.get(upper - 1).hidden())) {
        throw new BadInputException(
            "Layer %d has %s visible units, but the layer below has %d binary hidden ones."
                .formatted(upper, layers.get(upper).visible(), below));
      }
    }
    return new Model(
        layers.size() == 1 ? Kind.RBM : kind, layers, new TreeMap<>(), List.of(), Optional.empty());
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
    return new Model(kind, layers, merged, ladder, equilibrium);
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
    return withEntry(FITTED_STEPS.key(), steps.map(count -> FITTED_STEPS.parse(count).toString()));
  }

  /**
   * Earlier models of an RBM's training, from one without weights on. Sampling and annealing climb
   * them, and so reach each cluster with its right share. Empty unless the trainer kept them.
   */
  public List<Rbm> ladder() {
    return ladder;
  }

  /** This RBM with another {@link #ladder}, or none. Its distribution stays as it is. */
  public Model withLadder(List<Rbm> rungs) {
    boolean fits =
        rungs.stream()
            .allMatch(
                rung ->
                    kind == Kind.RBM
                        && rung.visible().equals(bottom().visible())
                        && rung.hiddenSize() == bottom().hiddenSize()
                        && rung.hiddenType() == bottom().hiddenType());
    if (!fits || (!rungs.isEmpty() && hasWeights(rungs.get(0)))) {
      throw new BadInputException(
          "A ladder's rungs must have the shape of their RBM, and the first no weights; remove the"
              + " ladder.");
    }
    return new Model(kind, layers, metadata, rungs, equilibrium);
  }

  private static boolean hasWeights(Rbm rbm) {
    return Arrays.stream(rbm.weights())
        .anyMatch(row -> IntStream.range(0, row.length).anyMatch(unit -> row[unit] != 0));
  }

  /**
   * States that climbed with the whole training, and so have each cluster in its share. They count
   * alike, and sampling begins at them once a short climb has borne out {@link #trainingLogZ}.
   */
  public Optional<DataSet> equilibrium() {
    return equilibrium;
  }

  /**
   * This RBM with other {@link #equilibrium} states, or none. They are kept, so do not change them.
   */
  public Model withEquilibrium(Optional<DataSet> states) {
    Units units = bottom().visible();
    if (states
        .filter(
            rows ->
                kind != Kind.RBM
                    || rows.rows() == 0
                    || rows.columns() != units.size()
                    || !(rows.isBinary() || units.isContinuous()))
        .isPresent()) {
      throw new BadInputException(
          "Equilibrium states must be those of an RBM's visible units; remove them.");
    }
    return new Model(kind, layers, metadata, ladder, states);
  }

  /** What the trainer took log Z to be at its end, if it kept count. */
  public OptionalDouble trainingLogZ() {
    return Stream.ofNullable(metadata.get(TRAINING_LOG_Z.key()))
        .mapToDouble(TRAINING_LOG_Z::parse)
        .findFirst();
  }

  /** This model with another {@link #trainingLogZ}, which its metadata hold to four decimals. */
  public Model withTrainingLogZ(OptionalDouble logZ) {
    return withEntry(
        TRAINING_LOG_Z.key(),
        logZ.stream()
            .filter(Double::isFinite)
            .mapToObj(
                value -> new BigDecimal(value).setScale(4, RoundingMode.HALF_EVEN).toPlainString())
            .findFirst());
  }

  private Model withEntry(String key, Optional<String> text) {
    SortedMap<String, String> changed = new TreeMap<>(metadata);
    changed.remove(key);
    text.ifPresent(value -> changed.put(key, value));
    return new Model(kind, layers, changed, ladder, equilibrium);
  }

  @Override
  public String toString() {
    return kind
        + " of "
        + bottom().visible()
        + layers.stream().map(layer -> " x " + layer.hiddenSize()).collect(Collectors.joining())
        + (bottom().hiddenType().isContinuous() ? " " + bottom().hiddenType() : "");
  }
}
