package io.leancd.datasets.internal.format;

import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.Layout.Content;
import java.util.List;
import java.util.Set;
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
