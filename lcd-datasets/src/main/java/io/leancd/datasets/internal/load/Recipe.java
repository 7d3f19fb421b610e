package io.leancd.datasets.internal.load;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.leancd.api.BadInputException;
import io.leancd.api.Units;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Frame;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.internal.table.TableColumn;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that a model remembers of its data. Model files hold it as JSON under these components'
 * names, so add to them and never rename one.
 *
 * @param names the training file's column names, or none
 * @param roles a letter of {@link Columns} for each of its columns
 * @param dialect what its reader settled, such as the separator
 * @param weights the column, from 0, that held the rows' weights
 * @param table what the categories stand for, if the columns are an ordinary table's
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Recipe(
    int version,
    List<String> names,
    String roles,
    Map<String, Object> dialect,
    @Nullable String image,
    @Nullable NumericCoding numeric,
    @Nullable CategoricalCoding categorical,
    @Nullable Profile profile,
    @Nullable Integer weights,
    @Nullable List<TableColumn> table,
    @Nullable Target target,
    @Nullable GapPatterns gaps) {
  /** Only a recipe with a table or a target has version 2: an older release would misread those. */
  static final int VERSION = 2;

  /** The training cells before preprocessing, in brief, against which later data are checked. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Profile(
      double min,
      double max,
      float[] means,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean spins) {
    static Profile of(ColumnStats stats) {
      float[] means = new float[stats.width()];
      for (int column = 0; column < means.length; column++) {
        means[column] = (float) stats.mean(column);
      }
      return new Profile(stats.min(), stats.max(), means, stats.areSpins());
    }
  }

  /**
   * For a model that says nothing of its data: cells are units, or the numbers of states from 0.
   */
  public static Recipe plain(Units units) {
    List<List<String>> alphabets =
        units.withoutClasses().categories().stream().map(Recipe::numbersBelow).toList();
    boolean numbers = alphabets.isEmpty();
    return new Recipe(
        units.classes() == 0 ? 1 : VERSION,
        List.of(),
        String.valueOf(Columns.DATA).repeat(units.withoutClasses().columns()),
        Map.of(),
        null,
        numbers ? NumericCoding.identity() : null,
        numbers ? null : new CategoricalCoding(alphabets, CategoricalCoding.TABLE),
        null,
        null,
        null,
        units.classes() == 0 ? null : new Target(-1, "label", numbersBelow(units.classes())),
        null);
  }

  static List<String> numbersBelow(int size) {
    return IntStream.range(0, size).mapToObj(String::valueOf).toList();
  }

  public static Recipe fromJson(String json) {
    ObjectMapper mapper =
        new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    try {
      JsonNode tree = mapper.readTree(json);
      if (tree.path("version").asInt() > VERSION) {
        throw new BadInputException(
            "The model's preprocessing has format %d, but this release reads up to %d; use a newer LCD."
                .formatted(tree.path("version").asInt(), VERSION));
      }
      Recipe recipe = mapper.treeToValue(tree, Recipe.class);
      if (!recipe.isConsistent()) {
        throw new IllegalArgumentException("its parts differ in length");
      }
      return recipe;
    } catch (JsonProcessingException | IllegalArgumentException | NullPointerException e) {
      // A component that the JSON lacks is null, and shows as soon as it is checked.
      throw new BadInputException(
          "The model's preprocessing is damaged; restore the model from a copy, or train it again.",
          e);
    }
  }

  /** For a file of a hidden layer's features, under the names with which they are written. */
  public static Recipe ofFeatures(int count) {
    return new Recipe(
        1,
        featureNames(count),
        String.valueOf(Columns.DATA).repeat(count),
        Map.of(),
        null,
        NumericCoding.identity(),
        null,
        null,
        null,
        null,
        null,
        null);
  }

  public static List<String> featureNames(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(unit -> "h" + unit).toList();
  }

  /** Whether the columns are the sites of aligned sequences. */
  public boolean hasSequences() {
    return categorical != null && !categorical.kind().equals(CategoricalCoding.TABLE);
  }

  public boolean hasVariants() {
    return dialect.containsKey(DataKeys.CALLS.key());
  }

  private boolean isConsistent() {
    int width = width();
    return version >= 1
        && width > 0
        && (names.isEmpty() || names.size() == roles.length())
        && !dialect.containsValue(null)
        && (weights == null || (weights >= 0 && weights < roles.length()))
        && (numeric != null
            ? categorical == null && numeric.fits(width)
            : categorical != null && categorical.fits(width) && !categorical.kind().isEmpty())
        && (table == null
            || (categorical != null
                && table.size() == width
                && IntStream.range(0, width)
                    .allMatch(
                        column -> table.get(column).fits(categorical.alphabet(column).size()))))
        && (target == null
            || (!target.name().isEmpty()
                && target.column() < roles.length()
                && target.classes().size() > 1))
        && (gaps == null || gaps.fits(width))
        && (profile == null || profile.means().length == width)
        && imageShape().stream().allMatch(shape -> shape.cells() == width);
  }

  public String toJson() {
    try {
      // Jackson's own spelling of numbers is the same on every JDK.
      return JsonMapper.builder()
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .build()
          .writeValueAsString(this);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  Recipe withNumeric(NumericCoding coding, @Nullable Profile seen) {
    return new Recipe(
        version, names, roles, dialect, image, coding, null, seen, weights, null, target, gaps);
  }

  /** This recipe for cells of -1 and +1. */
  public Recipe ofSpins() {
    return withNumeric(NumericCoding.ofSpins(), new Profile(-1, 1, new float[width()], true));
  }

  /** Whether the cells were -1 and +1, and became the two ends of the scale. */
  boolean readsSpins() {
    return profile != null && profile.spins() && numeric != null && numeric.scales();
  }

  public Columns columns() {
    return Columns.of(names, roles);
  }

  /** The number of modelled columns. */
  public int width() {
    return (int) roles.chars().filter(role -> role == Columns.DATA).count();
  }

  /** Those of the modelled columns, without a target. */
  public List<Integer> categories() {
    return categorical == null ? List.of() : categorical.categories(width());
  }

  /** With those of a target. */
  public int units() {
    return layout().size() + (target == null ? 0 : target.classes().size());
  }

  /** Where the units of each modelled column are. */
  Units layout() {
    return categorical == null ? Units.binary(width()) : Units.categorical(categories());
  }

  public Optional<Frame> imageShape() {
    return Optional.ofNullable(image).map(Frame::parse);
  }

  /**
   * A row of units as the data's numbers, as the places of states in their alphabets, or as a
   * {@link TableColumn}'s cells.
   *
   * @param row with the units themselves, it decides where in its bin a value falls
   */
  public double[] decode(float[] units, int row) {
    double[] cells = new double[width()];
    if (numeric != null) {
      Arrays.setAll(cells, column -> numeric.decode(column, units[column]));
    } else if (table != null) {
      Units layout = layout();
      long stream = Draws.stream(Arrays.hashCode(units), row);
      Arrays.setAll(
          cells,
          column ->
              table
                  .get(column)
                  .decode(
                      units,
                      layout.firstUnit(column),
                      (float) Math.min(Draws.uniform(stream, column), Math.nextDown(1f))));
    } else {
      Objects.requireNonNull(categorical).decode(units, cells);
    }
    return cells;
  }

  /** A decoded cell as a file would spell it. */
  public String spell(int column, double cell) {
    if (Double.isNaN(cell)) {
      return "?";
    }
    if (table != null) {
      return table.get(column).spell(cell);
    }
    return categorical == null ? Cells.format(cell) : categorical.alphabet(column).get((int) cell);
  }

  /** The steps in words; empty if there are none. */
  public String steps() {
    if (categorical == null) {
      return String.join(", ", Objects.requireNonNull(numeric).steps());
    }
    if (table != null) {
      return Words.count(layout().size(), "state");
    }
    return categorical.alphabets().size() > 1 || categorical.kind().equals(CategoricalCoding.TABLE)
        ? "one-hot"
        : "one-hot over " + categorical.kind() + " " + String.join("", categorical.alphabet(0));
  }
}
