package io.leancd.datasets;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Floats;
import io.leancd.api.BadInputException;
import io.leancd.api.Model;
import io.leancd.api.Rbm;
import io.leancd.api.Units;
import io.leancd.datasets.internal.load.CategoricalCoding;
import io.leancd.datasets.internal.load.NumericCoding;
import io.leancd.datasets.internal.load.RawRows;
import io.leancd.datasets.internal.load.Recipe;
import io.leancd.datasets.internal.load.SiteNumbers;
import io.leancd.datasets.internal.load.Target;
import io.leancd.datasets.internal.table.TableColumn;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a file's columns became a model's visible units. It is fitted on the training data and stored
 * in the model. Immutable.
 */
public final class Preprocessing {
  /** The key in a model's metadata. */
  static final String METADATA_KEY = "preprocessing";

  private final Recipe recipe;
  private final Supplier<RawRows> raw;

  Preprocessing(Recipe recipe) {
    this.recipe = recipe;
    this.raw = Suppliers.memoize(() -> new RawRows(recipe));
  }

  /** The model's preprocessing. In a model that stores none, cells are taken as they are. */
  public static Preprocessing of(Model model) {
    Units units = model.bottom().visible();
    String json = model.metadata().get(METADATA_KEY);
    Recipe recipe = json == null ? Recipe.plain(units) : Recipe.fromJson(json);
    if (recipe.units() != units.size()
        || !recipe.categories().equals(units.withoutClasses().categories())
        || (recipe.target() == null) != (units.classes() == 0)) {
      throw new BadInputException(
          "The model's preprocessing does not fit its %s visible units; restore the model from a copy, or train it again."
              .formatted(units));
    }
    return new Preprocessing(recipe);
  }

  /**
   * A model with the preprocessing that {@link Export} wrote beside its arrays, if it wrote any.
   */
  public static Model restored(Rbm rbm, Path export) {
    if (!NumericArray.shapesIn(export).containsKey(METADATA_KEY)) {
      return Model.of(rbm);
    }
    byte[] json = Bytes.toArray(Doubles.asList(NumericArray.read(export, METADATA_KEY).values()));
    Model model =
        Model.of(rbm).withMetadata(Map.of(METADATA_KEY, new String(json, StandardCharsets.UTF_8)));
    return model.withMetadata(of(model).toMetadata());
  }

  /** Entries for a model's metadata. */
  public Map<String, String> toMetadata() {
    return Map.of(METADATA_KEY, recipe.toJson());
  }

  /** The modelled columns' names: the training file's, or v1, v2 and so on. */
  public List<String> columnNames() {
    return recipe.columns().modelledNames();
  }

  /**
   * Each modelled column's number from 1. The sites of an alignment, and variants, keep theirs when
   * others are left out.
   */
  public List<Integer> sites() {
    return SiteNumbers.of(recipe);
  }

  /** Whether the columns are the sites of aligned sequences. */
  public boolean hasSequences() {
    return recipe.hasSequences();
  }

  /** Whether the columns are the variants of a VCF or of PLINK's table. */
  public boolean hasVariants() {
    return recipe.hasVariants();
  }

  /**
   * The name of the training file's column at a position from 1 or, for sequences and variants, of
   * that {@linkplain #sites site}.
   */
  public String nameAt(int position) {
    if (hasSequences() || hasVariants()) {
      List<Integer> sites = sites();
      if (!sites.contains(position)) {
        throw new BadInputException(
            "The model has no site %d; give one of its own, from %d to %d."
                .formatted(position, sites.get(0), sites.get(sites.size() - 1)));
      }
      return columnNames().get(sites.indexOf(position));
    }
    List<String> names = recipe.columns().writtenNames();
    if (position < 1 || position > names.size()) {
      throw new BadInputException(
          "The training file had no column %d; give 1 to %d.".formatted(position, names.size()));
    }
    return names.get(position - 1);
  }

  /** Each visible unit's name: its column's, and for a categorical one "=" and the state. */
  public List<String> unitNames() {
    List<String> names = columnNames();
    List<List<String>> alphabets = alphabets();
    List<String> modelled =
        alphabets.isEmpty()
            ? names
            : IntStream.range(0, names.size())
                .boxed()
                .flatMap(
                    column ->
                        alphabets.get(column).stream()
                            .map(state -> names.get(column) + "=" + state))
                .toList();
    return Stream.concat(
            modelled.stream(),
            classes().stream().map(label -> target().orElseThrow() + "=" + label))
        .toList();
  }

  /**
   * The name of the column that the model predicts, which is not among the {@link #columnNames}.
   */
  public Optional<String> target() {
    return Optional.ofNullable(recipe.target()).map(Target::name);
  }

  /** The target's classes, in the order of their units; empty without one. */
  public List<String> classes() {
    return recipe.target() == null ? List.of() : recipe.target().classes();
  }

  /**
   * What each column of an ordinary table was taken for: number, date, yes/no or category. Empty
   * for other data.
   */
  public List<String> kinds() {
    return recipe.table() == null
        ? List.of()
        : recipe.table().stream().map(TableColumn::kind).toList();
  }

  /** Whether the training rows had missing cells. */
  public boolean hadGaps() {
    return recipe.gaps() != null;
  }

  /** Each categorical column's states, in the order of their units; empty for numbers. */
  public List<List<String>> alphabets() {
    CategoricalCoding coding = recipe.categorical();
    return coding == null
        ? List.of()
        : IntStream.range(0, recipe.width())
            .mapToObj(column -> List.copyOf(coding.alphabet(column)))
            .toList();
  }

  /** The shape of a row, if the training data were images. */
  public Optional<ImageShape> imageShape() {
    return recipe.imageShape().map(ImageShape::of);
  }

  /**
   * A raw row as the model's units see it: the same as in a file of that one row.
   *
   * @param cells numbers or text, for the {@link #columnNames} in order or for all columns of the
   *     training file. A cell that is null, NaN, empty, "?" or "NA" is missing, and gives NaN.
   * @throws BadInputException naming the column, for a cell that is no number or no known category
   */
  public float[] prepare(List<?> cells) {
    return raw.get().inOrder(cells);
  }

  public float[] prepare(double... cells) {
    return prepare(Doubles.asList(cells));
  }

  /** The same from a cell for each of the {@link #columnNames}. Other entries are passed over. */
  public float[] prepare(Map<String, ?> cells) {
    return raw.get().byName(cells);
  }

  /**
   * The same from cells for only some columns, or the target. The others are missing, and any other
   * name is refused.
   */
  public float[] prepareSome(Map<String, ?> cells) {
    return raw.get().some(cells);
  }

  /**
   * A row of units in the data's own units, a cell for each of the {@link #columnNames}. A
   * categorical cell is its likeliest state's place in the alphabet, as is a table's.
   */
  public float[] restore(float[] units) {
    double[] cells = recipe.decode(units, 0);
    return Floats.toArray(
        Arrays.stream(cells)
            .map(cell -> recipe.table() == null ? cell : Math.floor(cell))
            .boxed()
            .toList());
  }

  /** A row of units as a file would spell it. A missing cell is "?". */
  public List<String> spell(float[] units) {
    double[] cells = recipe.decode(units, 0);
    return IntStream.range(0, cells.length)
        .mapToObj(column -> recipe.spell(column, cells[column]))
        .toList();
  }

  /**
   * What to add to a row's log density to have it in the data's own units. There is nothing for
   * categories or binarised cells.
   */
  public OptionalDouble logJacobian() {
    NumericCoding coding = recipe.numeric();
    return coding == null ? OptionalDouble.empty() : coding.logJacobian(recipe.width());
  }

  RawRows raw() {
    return raw.get();
  }

  Recipe recipe() {
    return recipe;
  }

  /** The steps in words. */
  @Override
  public String toString() {
    return recipe.steps().isEmpty() ? "none" : recipe.steps();
  }
}
