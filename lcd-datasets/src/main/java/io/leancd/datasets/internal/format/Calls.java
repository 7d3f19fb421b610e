package io.leancd.datasets.internal.format;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** One sample's calls in a VCF, at a bit for each haplotype and variant. */
final class Calls {
  /** For each haplotype, the variants that it carries. */
  private final List<BitSet> carried = new ArrayList<>();

  /** Those at which its allele is a dot. */
  private final List<BitSet> unknown = new ArrayList<>();

  /** Those at which the call has too few alleles to reach it, as on a man's X chromosome. */
  private final List<BitSet> absent = new ArrayList<>();

  int ploidy() {
    return carried.size();
  }

  /** Whether some calls have fewer alleles than others. */
  boolean isUneven() {
    return absent.stream().anyMatch(variants -> !variants.isEmpty());
  }

  /** Adds a haplotype, which the variants so far did not have. */
  void widen(int variantsSoFar) {
    carried.add(new BitSet());
    unknown.add(new BitSet());
    absent.add(new BitSet());
    absent.get(ploidy() - 1).set(0, variantsSoFar);
    absent.get(ploidy() - 1).andNot(unknown.get(0));
    unknown.get(ploidy() - 1).or(unknown.get(0).get(0, variantsSoFar));
  }

  void carries(int haplotype, int variant) {
    carried.get(haplotype).set(variant);
  }

  void unknown(int haplotype, int from, int to) {
    unknown.get(haplotype).set(from, to);
  }

  void absent(int haplotype, int from, int to) {
    absent.get(haplotype).set(from, to);
  }

  /**
   * Adds a haplotype's alleles to cells that begin at {@code first}. An absent one adds {@code
   * ifAbsent}.
   */
  void addTo(double[] cells, int first, int haplotype, double ifAbsent) {
    carried.get(haplotype).stream().forEach(variant -> cells[first + variant]++);
    unknown.get(haplotype).stream().forEach(variant -> cells[first + variant] = Double.NaN);
    absent.get(haplotype).stream().forEach(variant -> cells[first + variant] += ifAbsent);
  }
}
