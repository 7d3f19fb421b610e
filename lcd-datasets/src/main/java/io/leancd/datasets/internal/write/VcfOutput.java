package io.leancd.datasets.internal.write;

import io.leancd.api.BadInputException;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Cells;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.Hints;
import io.leancd.datasets.internal.PackedRow;
import io.leancd.datasets.internal.Variant;
import io.leancd.datasets.internal.load.Recipe;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes the rows of a model that learnt from a VCF as one: genotypes unphased, and haplotypes
 * joined into samples.
 */
final class VcfOutput {
  private static final Pattern HAPLOTYPE = Pattern.compile("(.+)_([1-9]\\d?)");

  /** A sample's rows follow each other. */
  private record Sample(String name, int firstRow, int rows) {}

  private final Sheet sheet;
  private final Recipe recipe;
  private final Settings dialect;
  private final List<Variant> variants;
  private final boolean haplotypes;
  private final int ploidy;

  VcfOutput(Sheet sheet) {
    this.sheet = sheet;
    recipe = sheet.decoding().orElseThrow(VcfOutput::notVariants);
    dialect = Settings.of(recipe.dialect());
    variants =
        recipe.columns().modelledNames().stream()
            .map(name -> Variant.named(name).orElseThrow(VcfOutput::notVariants))
            .toList();
    haplotypes =
        dialect.find(DataKeys.CALLS).orElseThrow(VcfOutput::notVariants).equals("haplotypes");
    ploidy = dialect.get(Hints.PLOIDY);
  }

  private static BadInputException notVariants() {
    return new BadInputException(
        "A VCF holds only the haplotypes or genotypes of a model that was trained on a VCF; write a"
            + " .csv file.");
  }

  void write(OutputStream out) throws IOException {
    List<Sample> samples = named().orElseGet(this::madeUp);
    List<PackedRow> rows = rows();
    List<String> ids = dialect.find(Hints.VARIANT_IDS).orElse(List.of());
    int[] columns = recipe.columns().modelled();
    try (Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8))) {
      text.append(header(samples));
      for (int column = 0; column < variants.size(); column++) {
        Variant variant = variants.get(column);
        StringBuilder line =
            new StringBuilder(
                String.join(
                    "\t",
                    variant.chromosome(),
                    variant.position(),
                    ids.isEmpty() ? "." : ids.get(columns[column] - 1),
                    variant.reference(),
                    variant.alternative(),
                    ".\t.",
                    variant.info(),
                    "GT"));
        for (Sample sample : samples) {
          appendCall(line, sample, rows, column);
        }
        text.append(line).append('\n');
      }
    }
  }

  private String header(List<Sample> samples) {
    return Stream.of(
            Stream.of("##fileformat=VCFv4.2", "##source=LCD"),
            variants.stream()
                .map(Variant::chromosome)
                .distinct()
                .map("##contig=<ID=%s>"::formatted),
            Stream.of(
                "##INFO=<ID=END,Number=1,Type=Integer,Description=\"End position\">",
                "##FORMAT=<ID=GT,Number=1,Type=String,Description=\"Genotype\">",
                "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\t"
                    + samples.stream().map(Sample::name).collect(Collectors.joining("\t"))))
        .flatMap(lines -> lines)
        .collect(Collectors.joining("\n", "", "\n"));
  }

  private void appendCall(StringBuilder line, Sample sample, List<PackedRow> rows, int column) {
    for (int allele = 0; allele < (haplotypes ? sample.rows() : ploidy); allele++) {
      float cell = rows.get(sample.firstRow() + (haplotypes ? allele : 0)).get(column);
      line.append(allele == 0 ? '\t' : haplotypes ? '|' : '/')
          .append(Float.isNaN(cell) ? '.' : cell >= (haplotypes ? 1 : ploidy - allele) ? '1' : '0');
    }
  }

  /** A VCF has a line for each column, so all rows are kept until the first can be written. */
  private List<PackedRow> rows() throws IOException {
    List<PackedRow> rows = new ArrayList<>();
    float[] counts = new float[variants.size()];
    sheet
        .source()
        .feed(
            (row, cells, known) -> {
              for (int column = 0; column < counts.length; column++) {
                double count =
                    recipe.categorical() == null || Double.isNaN(cells[column])
                        ? cells[column]
                        : Sheet.plainNumber(sheet.spell(column, cells[column]));
                if (!Double.isNaN(count)
                    && (count != (int) count || count < 0 || count > (haplotypes ? 1 : ploidy))) {
                  throw new BadInputException(
                      "A VCF holds calls, but a cell is %s; write a .csv file. Only the samples of binary or categorical units are calls, and what they impute with `impute.draw=true`."
                          .formatted(Cells.format(count)));
                }
                counts[column] = (float) count;
              }
              rows.add(PackedRow.of(counts, counts.length));
            });
    return rows;
  }

  /** The rows' own samples, if their ids are as our reader gives them. */
  private Optional<List<Sample>> named() {
    List<Sample> samples = new ArrayList<>();
    for (String id : sheet.ids().isEmpty() ? List.<String>of() : sheet.ids().get(0).values()) {
      Sample last = samples.isEmpty() ? new Sample("", 0, 0) : samples.get(samples.size() - 1);
      Matcher parts = HAPLOTYPE.matcher(id);
      boolean part = haplotypes && ploidy > 1;
      if ((part && !parts.matches()) || !id.matches("[^\\p{Cc}]+")) {
        return Optional.empty();
      }
      if (part && id.equals(last.name() + "_" + (last.rows() + 1))) {
        samples.set(samples.size() - 1, new Sample(last.name(), last.firstRow(), last.rows() + 1));
      } else {
        samples.add(new Sample(part ? parts.group(1) : id, last.firstRow() + last.rows(), 1));
      }
    }
    return Optional.of(samples)
        .filter(
            all ->
                !all.isEmpty() && all.stream().map(Sample::name).distinct().count() == all.size());
  }

  private List<Sample> madeUp() {
    int each = haplotypes ? ploidy : 1;
    if (sheet.rows() % each != 0) {
      throw new BadInputException(
          "A sample of this VCF has %d haplotypes, but there are %d rows; write a multiple of %1$d."
              .formatted(each, sheet.rows()));
    }
    return IntStream.range(0, sheet.rows() / each)
        .mapToObj(sample -> new Sample(TextOutput.madeUpId(sample), sample * each, each))
        .toList();
  }
}
