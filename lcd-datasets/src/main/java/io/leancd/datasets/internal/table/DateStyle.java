package io.leancd.datasets.internal.table;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Doubles;
import io.leancd.api.BadInputException;
import io.leancd.datasets.internal.Words;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How a column spells its dates and times, whose values are seconds since 1970 in UTC. Model files
 * hold this.
 *
 * @param day the pattern of the date; empty for times of day alone
 * @param time the pattern of what follows it; empty for dates alone
 */
public record DateStyle(String day, String time) implements Style {
  private static final List<String> DAYS =
      List.of(
          "uuuu-M-d",
          "uuuu/M/d",
          "uuuu.M.d",
          "d.M.uuuu",
          "d. M. uuuu",
          "d/M/uuuu",
          "M/d/uuuu",
          "d-M-uuuu",
          "M-d-uuuu",
          "d.M.uu",
          "d/M/uu",
          "M/d/uu",
          "d MMM uuuu",
          "d-MMM-uuuu",
          "d-MMM-uu",
          "MMM d, uuuu",
          "d MMMM uuuu",
          "MMMM d, uuuu",
          "uuuu-MM",
          "M/uuuu",
          "MMM uuuu",
          "uuuuMMdd",
          "");
  private static final Pattern TIME =
      Pattern.compile(
          "(?<joint>^|T|,?"
              + " )(?<hour>\\d\\d?)(?<rest>:\\d\\d(?<seconds>:\\d\\d(?<fraction>\\.\\d{1,9})?)?)(?<half>\\h?[AaPp][Mm])?(?<zone>Z|[-+]\\d\\d(:?\\d\\d)?)?$");
  private static final Pattern MAY_BE_ONE =
      Pattern.compile(".*\\d[-/.:, ].*[\\d][^\\d]{0,3}|\\p{Alpha}+ \\d{4}|(19|20)\\d{6}");
  private static final int SAMPLE = 24;
  private static final int SECONDS_A_DAY = 86_400;

  /** As in POSIX, a later year of two digits is of the twentieth century. */
  private static final int LAST_SHORT_YEAR = 2068;

  /**
   * The styles that read the most of these cells, if that is over two thirds; several only if they
   * disagree.
   *
   * @param given a date's pattern, in place of the usual ones
   */
  static List<DateStyle> of(Collection<String> cells, Optional<String> given) {
    List<String> sample = cells.stream().limit(SAMPLE).toList();
    if (given.isEmpty()
        && 2 * sample.stream().filter(MAY_BE_ONE.asMatchPredicate()).count() < sample.size()) {
      return List.of();
    }
    Map<List<Double>, DateStyle> best = new LinkedHashMap<>();
    long most = 2L * cells.size() / 3 + 1;
    for (String day : given.map(pattern -> List.of(checked(pattern))).orElse(DAYS)) {
      ToDoubleFunction<String> reader = new DateStyle(day, "").reader();
      if (sample.stream().mapToDouble(reader).allMatch(Double::isNaN)) {
        continue;
      }
      List<Double> values = Doubles.asList(cells.stream().mapToDouble(reader).toArray());
      long read = values.stream().filter(Double::isFinite).count();
      if (read > most) {
        best.clear();
        most = read;
      }
      if (read == most && !best.containsKey(values)) {
        best.put(
            values,
            asSpelled(
                day,
                cells.stream().filter(cell -> !Double.isNaN(reader.applyAsDouble(cell))).toList()));
      }
    }
    return List.copyOf(best.values());
  }

  /** A user's pattern, in which the year may be y. */
  private static String checked(String pattern) {
    String day = pattern.strip().replace('y', 'u');
    try {
      if (!day.matches("[duM\\W&&[^%\\[\\]]]+") || !day.contains("u") || !day.contains("M")) {
        throw new IllegalArgumentException(day);
      }
      formatter(day);
      return day;
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "The date format is %s; write it with d, M and y, as in d/M/yyyy, and without the time."
              .formatted(Words.quote(pattern)),
          e);
    }
  }

  /** The pattern as a user would give it. */
  public String inWords() {
    return day.isEmpty() ? time : day.replace('u', 'y');
  }

  /** With leading zeros unless a cell lacks them, and with the longest time that a cell has. */
  private static DateStyle asSpelled(String day, List<String> cells) {
    String time =
        cells.stream()
            .map(TIME::matcher)
            .filter(Matcher::find)
            .map(DateStyle::patternOf)
            .max(Comparator.comparingInt(String::length))
            .orElse("");
    boolean shortHours =
        cells.stream()
            .map(TIME::matcher)
            .anyMatch(found -> found.find() && found.group("hour").length() == 1);
    ToDoubleFunction<String> reader = new DateStyle(day, "").reader();
    String padded = day.replaceAll("\\b([dM])\\b", "$1$1");
    String paddedDay = day.replaceAll("\\bd\\b", "dd");
    List<String> dates =
        cells.stream()
            .limit(1000)
            .map(cell -> TIME.matcher(cell).replaceFirst(""))
            .filter(date -> !date.isEmpty())
            .toList();
    String spelled =
        Stream.of(padded, paddedDay, day)
            .max(
                Comparator.comparingLong(
                    pattern ->
                        dates.stream()
                            .filter(
                                date ->
                                    new DateStyle(pattern, "")
                                        .spell(reader.applyAsDouble(date))
                                        .equalsIgnoreCase(date))
                            .count()))
            .orElseThrow();
    return new DateStyle(spelled, shortHours ? time.replace("HH", "H").replace("hh", "h") : time);
  }

  private static String patternOf(Matcher time) {
    String half = time.group("half");
    String fraction = time.group("fraction");
    String zone = time.group("zone");
    return time.group("joint").replace("T", "'T'")
        + (half == null ? "HH:mm" : "hh:mm")
        + (time.group("seconds") == null ? "" : ":ss")
        + (fraction == null ? "" : "." + "S".repeat(fraction.length() - 1))
        + (half == null ? "" : half.length() > 2 ? " a" : "a")
        + (zone == null ? "" : zone.equals("Z") ? "X" : zone.contains(":") ? "xxx" : "xx");
  }

  private static DateTimeFormatter formatter(String pattern) {
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(pattern)
        .parseDefaulting(ChronoField.DAY_OF_MONTH, 1)
        .toFormatter(Locale.ENGLISH)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  /** It takes any time of day, and days and months with or without a leading zero. */
  @Override
  public ToDoubleFunction<String> reader() {
    DateTimeFormatter dates =
        formatter(day.equals("uuuu-MM") ? day : day.replaceAll("\\b([dM])\\1\\b", "$1"));
    boolean shortYears = !day.contains("uuu");
    return cell -> {
      Matcher clock = TIME.matcher(cell);
      boolean timed = clock.find();
      String date = timed ? cell.substring(0, clock.start()) : cell;
      try {
        double seconds = timed ? secondsOf(clock) : 0;
        if (day.isEmpty()) {
          return timed && date.isEmpty() ? seconds : Double.NaN;
        }
        LocalDate read = LocalDate.parse(date, dates);
        return seconds
            + (double) SECONDS_A_DAY
                * (shortYears && read.getYear() > LAST_SHORT_YEAR ? read.minusYears(100) : read)
                    .toEpochDay();
      } catch (DateTimeException noDate) {
        return Double.NaN;
      }
    };
  }

  private static double secondsOf(Matcher clock) {
    int hour = Integer.parseInt(clock.group("hour"));
    String half = clock.group("half");
    if (half != null) {
      hour = hour % 12 + (half.toUpperCase(Locale.ROOT).endsWith("PM") ? 12 : 0);
    }
    String zone = clock.group("zone");
    return LocalTime.parse("00" + clock.group("rest")).withHour(hour).toNanoOfDay() / 1e9
        - (zone == null ? 0 : ZoneOffset.of(zone).getTotalSeconds());
  }

  @Override
  public String spell(double value) {
    long micros = Math.round(value * 1e6);
    return formatter(day + time)
        .format(
            LocalDateTime.ofEpochSecond(
                    Math.floorDiv(micros, 1_000_000),
                    Math.floorMod(micros, 1_000_000) * 1000,
                    ZoneOffset.UTC)
                .atOffset(ZoneOffset.UTC));
  }

  /** A double holds today's seconds to about six. */
  @Override
  public int decimals() {
    return Math.min(6, CharMatcher.is('S').countIn(time));
  }
}
