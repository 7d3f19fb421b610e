package io.leancd.datasets.internal.format;

import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.Layout.Content;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The table that PLINK writes with --recode A: six columns of pedigree, then counts of an allele.
 */
public final class Plink {
  private static final List<String> PEDIGREE =
      List.of("FID", "IID", "PAT", "MAT", "SEX", "PHENOTYPE");
  private static final int IDS = 2;

  private Plink() {}

  public static boolean isHeader(List<String> names) {
    return names.size() > PEDIGREE.size() && names.subList(0, PEDIGREE.size()).equals(PEDIGREE);
  }

  /** A column's cells, with NA for a phenotype of -9, or of 0 among cases (2) and controls (1). */
  public static List<String> withGaps(List<String> names, int column, List<String> cells) {
    if (!isHeader(names) || column != PEDIGREE.size() - 1) {
      return cells;
    }
    Set<String> codes =
        cells.contains("2") && Set.of("-9", "NA", "0", "1", "2").containsAll(cells)
            ? Set.of("-9", "0")
            : Set.of("-9");
    return cells.stream().map(cell -> codes.contains(cell) ? "NA" : cell).toList();
  }

  /** Those of some columns, which a file lacks, whose SNP it has with another allele counted. */
  public static List<String> countedOtherwise(List<String> absent, List<String> names) {
    Set<String> snps =
        isHeader(names) ? names.stream().map(Plink::snp).collect(Collectors.toSet()) : Set.of();
    Set<String> own = new HashSet<>(names);
    return absent.stream().filter(name -> !own.contains(name) && snps.contains(snp(name))).toList();
  }

  private static String snp(String name) {
    return name.replaceFirst("_[^_]*$", "");
  }

  /** Dosages, which may be fractions, stay numbers. */
  static Layout layout(List<String> names, List<Stripe> columns) {
    Layout layout =
        Layout.of(
            IntStream.range(0, names.size())
                .mapToObj(
                    column ->
                        column < IDS
                            ? Content.IDS
                            : column < PEDIGREE.size() ? Content.LABELS : Content.NUMBERS)
                .toList());
    boolean counts =
        columns.stream()
            .skip(PEDIGREE.size())
            .flatMap(column -> column.cells().stream())
            .allMatch(cell -> Cells.isMissing(cell) || Set.of("0", "1", "2").contains(cell));
    return counts ? layout.with(DataKeys.CALLS, "genotypes").with(Hints.PLOIDY, 2) : layout;
  }
}
