package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Bgzf;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.internal.Variant;
import io.leancd.datasets.internal.Words;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.RowReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The Variant Call Format, of which only the calls (GT) are read. */
public final class VcfFormat implements DataFormat {
  @Override
  public String name() {
    return "vcf";
  }

  @Override
  public String summary() {
    return "Variant calls, as haplotypes or genotypes";
  }

  @Override
  public boolean isReplaceable() {
    return true;
  }

  @Override
  public boolean recognizes(DataSource source) {
    String start = TextFormat.start(source);
    return start.startsWith("##fileformat=VCF")
        || start.startsWith("#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\t");
  }

  @Override
  public RowReader open(DataSource source, Settings settings, Monitor monitor) throws IOException {
    Path file = source.file();
    if (settings.has(DataKeys.SAMPLES)) {
      throw new BadInputException(
          "%s is a VCF, which says where its samples are; leave out `data.samples`."
              .formatted(file));
    }
    Bgzf.requireWhole(file);
    VcfFile vcf;
    try (Records lines = Records.lines(source, settings)) {
      vcf = new VcfFile(file, lines, monitor);
    }
    if (vcf.endsShort && !endsWithALine(source)) {
      throw new EOFException();
    }
    if (vcf.names.isEmpty()) {
      throw new BadInputException(
          "%s has no record with an alternative allele; give a VCF with variants.".formatted(file));
    }
    tellOfRecords(file, vcf, monitor);
    boolean haplotypes = asHaplotypes(file, vcf, settings, monitor);
    warnOfPloidy(file, vcf, haplotypes, monitor);
    return new VcfRows(vcf, haplotypes, lacking(file, vcf, settings, monitor));
  }

  private static boolean endsWithALine(DataSource source) throws IOException {
    int last = 0;
    try (InputStream in = source.open()) {
      byte[] buffer = new byte[1 << 16];
      for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
        last = buffer[count - 1];
      }
    }
    // In UTF-16 a zero follows.
    return last <= '\r';
  }

  private static void tellOfRecords(Path file, VcfFile vcf, Monitor monitor) {
    if (vcf.withSeveralAlleles > 0) {
      monitor.note(
          "%s: split %s into a column for each alternative allele."
              .formatted(file, Words.count(vcf.withSeveralAlleles, "record")));
    }
    if (vcf.withoutAlternative > 0) {
      monitor.note(
          "%s: skipped %s without an alternative allele."
              .formatted(file, Words.count(vcf.withoutAlternative, "record")));
    }
    if (vcf.filtered > 0) {
      monitor.note(
          "%s: kept %s that failed a filter; bcftools view -f PASS,. removes such."
              .formatted(file, Words.count(vcf.filtered, "record")));
    }
  }

  private static void warnOfPloidy(Path file, VcfFile vcf, boolean haplotypes, Monitor monitor) {
    int most = vcf.ploidy();
    List<String> uneven =
        IntStream.range(0, vcf.samples.size())
            .filter(
                sample ->
                    vcf.calls.get(sample).isUneven()
                        || (!haplotypes && vcf.calls.get(sample).ploidy() < most))
            .mapToObj(vcf.samples::get)
            .toList();
    if (!uneven.isEmpty()) {
      monitor.warning(
          "mixed-ploidy",
          "%s: some calls of %s have fewer alleles than others, as on a man's X. %s"
              .formatted(
                  file,
                  Words.some(uneven, 3),
                  haplotypes
                      ? "The absent allele is a gap, which imputing would fill; give such a region"
                          + " a file of its own."
                      : "A lone 1 counts as 0/1, and is written so; give such samples a file of"
                          + " their own, or write it as 1/1."));
    }
  }

  private static boolean asHaplotypes(Path file, VcfFile vcf, Settings settings, Monitor monitor) {
    Optional<String> asked = settings.find(DataKeys.CALLS).or(() -> settings.find(Hints.CALLS));

    boolean haplotypes =
        asked
            .map("haplotypes"::equals)
            .orElse(vcf.unphased == 0 && (vcf.hasBars || vcf.ploidy() == 1));
    if (settings
        .find(Hints.CALLS)
        .filter(trained -> !asked.equals(Optional.of(trained)))
        .isPresent()) {
      throw new BadInputException(
          "The model is one of %s; leave out `data.calls`.".formatted(settings.get(Hints.CALLS)));
    }
    if (haplotypes && vcf.unphased > 0) {
      throw new BadInputException(
          "%s, line %d has a call of two alleles that is not phased, so its haplotypes are not known; phase the file, or train with `data.calls=genotypes`."
              .formatted(file, vcf.firstUnphasedLine));
    }
    if (asked.isEmpty() && vcf.unphased > 0 && vcf.phased > 0) {
      monitor.warning(
          "partly-phased",
          "%s is read as genotypes, since it has %s without phase, from line %d; `data.calls=genotypes` confirms that, or phase them for haplotypes."
              .formatted(file, Words.count(vcf.unphased, "call"), vcf.firstUnphasedLine));
    } else {
      monitor.note(
          "%s: a row is %s."
              .formatted(
                  file,
                  haplotypes
                      ? "a haplotype, with 1 for the alternative allele"
                      : "a sample, with its counts of the alternative allele"));
    }
    return haplotypes;
  }

  /**
   * The model's variants that the file does not list, as when an array's few are to be completed.
   */
  private static List<String> lacking(Path file, VcfFile vcf, Settings settings, Monitor monitor) {
    List<String> wanted =
        settings
            .find(Hints.NAMES)
            .filter(names -> settings.has(Hints.CALLS) && Variant.named(names.get(0)).isPresent())
            .orElse(List.of());
    Set<String> own = Set.copyOf(wanted.isEmpty() ? List.of() : vcf.names);
    List<String> lacking = wanted.stream().filter(name -> !own.contains(name)).toList();
    if (!lacking.isEmpty() && lacking.size() == wanted.size()) {
      throw new BadInputException(
          "%s has none of the model's variants, such as %s, but others, such as %s; give it the same assembly and names of chromosomes."
              .formatted(file, Words.quote(wanted.get(0)), Words.quote(vcf.names.get(0))));
    }
    if (!lacking.isEmpty()) {
      monitor.warning(
          "variants-absent",
          "%s lacks %d of the model's %d variants (%s), which count as missing."
              .formatted(file, lacking.size(), wanted.size(), Words.some(lacking, 3)));
    }
    return lacking;
  }
}
