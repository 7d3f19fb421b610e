package io.leancd.datasets.internal.write;

import io.leancd.api.AtomicFiles;
import io.leancd.api.BadInputException;
import io.leancd.api.Settings;
import io.leancd.datasets.internal.Bgzf;
import io.leancd.datasets.internal.DataKeys;
import io.leancd.datasets.internal.load.Recipe;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/** A file, whose name says in which format a sheet is written to it. */
public final class FileOutput implements Output {
  private static final Pattern NAME =
      Pattern.compile(".*\\.(csv|tsv|txt|npy|png|fasta|fas|fa|afa|vcf)(\\.gz)?");

  private final Path file;
  private final String extension;
  private final boolean gzip;
  private final boolean trainingLayout;

  public FileOutput(Path file, boolean trainingLayout) {
    Matcher name = NAME.matcher(String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT));
    boolean known = name.matches();
    if (!known && !trainingLayout) {
      throw new BadInputException(
          "Cannot tell what to write to %s; end its name in .csv, .tsv, .txt, .npy, .png, .fasta or .vcf."
              .formatted(file));
    }
    this.file = file;
    this.extension = known ? name.group(1) : "txt";
    this.gzip = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    this.trainingLayout = trainingLayout;
  }

  @Override
  public boolean isLikeTraining(Recipe recipe) {
    return trainingLayout || recipe.table() != null;
  }

  @Override
  public void write(Sheet sheet, Map<Integer, List<String>> unmodelled) {
    AtomicFiles.write(
        file,
        plain -> {
          try (OutputStream out =
              !gzip
                  ? plain
                  : extension.equals("vcf") ? new Bgzf(plain) : new GZIPOutputStream(plain)) {
            switch (extension) {
              case "npy" -> NpyOutput.write(sheet, out);
              case "vcf" -> new VcfOutput(sheet).write(out);
              case "png" -> PngOutput.write(sheet, out);
              case "csv", "tsv", "txt" -> {
                if (sheet.decoding().filter(this::isLikeTraining).isPresent()) {
                  TextOutput.likeTraining(
                      sheet,
                      sheet.decoding().get(),
                      dialect(sheet.decoding().get()),
                      unmodelled,
                      out);
                } else {
                  TextOutput.table(sheet, extension.equals("csv") ? ',' : '\t', out);
                }
              }
              default -> TextOutput.fasta(sheet, out);
            }
          }
        });
  }

  /**
   * The training file's, but with a separator that suits the file's name unless that layout was
   * asked for.
   */
  private Settings dialect(Recipe recipe) {
    Settings dialect = Settings.of(recipe.dialect());
    String own = dialect.find(DataKeys.SEPARATOR).orElse(",");
    return trainingLayout
        ? dialect
        : dialect.with(
            DataKeys.SEPARATOR, !extension.equals("csv") ? "tab" : own.equals(";") ? own : ",");
  }
}
