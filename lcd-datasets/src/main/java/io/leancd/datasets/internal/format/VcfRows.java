package io.leancd.datasets.internal.format;

import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.spi.Layout;
import io.leancd.datasets.spi.Layout.Content;
import io.leancd.datasets.spi.RowReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A VCF's haplotypes as rows of 0 and 1, or its samples as counts of the alternative allele. Column
 * 1 is the name.
 */
final class VcfRows implements RowReader {
  private final VcfFile vcf;
  private final boolean haplotypes;
  private final int ploidy;
  private final Layout layout;
  private int sample;
  private int haplotype = -1;

  /** {@code lacking} are further columns, all of whose cells are missing. */
  VcfRows(VcfFile vcf, boolean haplotypes, List<String> lacking) {
    this.vcf = vcf;
    this.haplotypes = haplotypes;
    ploidy = vcf.ploidy();
    List<String> names =
        Stream.of(List.of("id"), vcf.names, lacking).flatMap(List::stream).toList();
    List<Content> contents = new ArrayList<>(Collections.nCopies(names.size(), Content.NUMBERS));
    contents.set(0, Content.IDS);
    Layout plain =
        Layout.of(contents)
            .withNames(names)
            .withRows(vcf.calls.stream().mapToInt(this::rowsOf).sum())
            .with(DataKeys.CALLS, haplotypes ? "haplotypes" : "genotypes")
            .with(Hints.PLOIDY, ploidy);
    layout =
        vcf.ids.stream().allMatch("."::equals) ? plain : plain.with(Hints.VARIANT_IDS, vcf.ids);
  }

  private int rowsOf(Calls calls) {
    return haplotypes ? calls.ploidy() : 1;
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public boolean next(double[] cells) {
    if (sample < vcf.calls.size() && ++haplotype == rowsOf(vcf.calls.get(sample))) {
      sample++;
      haplotype = 0;
    }
    if (sample == vcf.calls.size()) {
      return false;
    }
    Arrays.fill(cells, Double.NaN);
    Arrays.fill(cells, 1, 1 + vcf.names.size(), 0);
    Calls calls = vcf.calls.get(sample);
    if (haplotypes) {
      calls.addTo(cells, 1, haplotype, Double.NaN);
    }
    for (int own = 0; !haplotypes && own < calls.ploidy(); own++) {
      calls.addTo(cells, 1, own, 0);
    }
    return true;
  }

  @Override
  public @Nullable String text(int column) {
    return column > 0
        ? null
        : vcf.samples.get(sample) + (haplotypes && ploidy > 1 ? "_" + (haplotype + 1) : "");
  }

  @Override
  public void close() {}
}
