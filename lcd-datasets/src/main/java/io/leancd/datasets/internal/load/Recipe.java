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
import io.leancd.datasets.internal.Frame;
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
    @Nullable Integer weights) {
  static final int VERSION = 1;

  /** The training cells before preprocessing, in brief, against which later data are checked. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Profile(double min, double max, float[] means) {
    static Profile of(ColumnStats stats) {
      float[] means = new float[stats.width()];
      for (int column = 0; column < means.length; column++) {
        means[column] = (float) stats.mean(column);
      }
      return new Profile(stats.min(), stats.max(), means);
    }
  }

  /**
   * For a model that says nothing of its data: cells are units, or the numbers of states from 0.
   */
  public static Recipe plain(Units units) {
    List<List<String>> alphabets =
        units.categories().stream()
            .map(size -> IntStream.range(0, size).mapToObj(String::valueOf).toList())
            .toList();
    boolean numbers = alphabets.isEmpty();
    return new Recipe(
        VERSION,
        List.of(),
        String.valueOf(Columns.DATA).repeat(numbers ? units.size() : alphabets.size()),
        Map.of(),
        null,
        numbers ? NumericCoding.identity() : null,
        numbers ? null : new CategoricalCoding(alphabets, CategoricalCoding.TABLE),
        null,
        null);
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
    return new Recipe(version, names, roles, dialect, image, coding, null, seen, weights);
  }

  public Columns columns() {
    return Columns.of(names, roles);
  }

  /** The number of modelled columns. */
  public int width() {
    return (int) roles.chars().filter(role -> role == Columns.DATA).count();
  }

  public List<Integer> categories() {
    return categorical == null ? List.of() : categorical.categories(width());
  }

  public int units() {
    return layout().size();
  }

  /** Where the units of each column are. */
  Units layout() {
    return categorical == null ? Units.binary(width()) : Units.categorical(categories());
  }

  public Optional<Frame> imageShape() {
    return Optional.ofNullable(image).map(Frame::parse);
  }

  /** A row of units as the data's numbers, or as the places of states in their alphabets. */
  public float[] decode(float[] units) {
    float[] cells = new float[width()];
    if (numeric != null) {
      for (int column = 0; column < cells.length; column++) {
        cells[column] = numeric.decode(column, units[column]);
      }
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
    return categorical == null ? Cells.format(cell) : categorical.alphabet(column).get((int) cell);
  }

  Encoder encoder(Table table, boolean missingAllowed) {
    return categorical != null
        ? categorical.encoder(table, missingAllowed)
        : Objects.requireNonNull(numeric).encoder(table.width());
  }

  /** The steps in words; empty if there are none. */
  public String steps() {
    if (categorical == null) {
      return String.join(", ", Objects.requireNonNull(numeric).steps());
    }
    return categorical.alphabets().size() > 1 || categorical.kind().equals(CategoricalCoding.TABLE)
        ? "one-hot"
        : "one-hot over " + categorical.kind() + " " + String.join("", categorical.alphabet(0));
  }
}
