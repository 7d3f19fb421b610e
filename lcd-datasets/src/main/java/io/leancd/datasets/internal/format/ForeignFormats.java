package io.leancd.datasets.internal.format;

import io.leancd.api.BadInputException;
import io.leancd.api.spi.Plugins;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.DataSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Sound files that we do not read, by how they begin, so that none is called damaged. */
public final class ForeignFormats {
  private static final String UNPACK = "; unpack it, or compress it with gzip";
  private static final String AS_ARRAYS = "; save its arrays with numpy.savez, or a table as CSV";
  private static final String AS_CSV = "; save its table as CSV";

  private static final List<Map.Entry<String, String>> BINARY =
      List.of(
          Map.entry("BCF\\x02", "a BCF file; convert it with bcftools view -Oz"),
          Map.entry("CDF[\\x01\\x02\\x05]", "a NetCDF file" + AS_ARRAYS),
          Map.entry("\\x80[\\x02-\\x05]", "a Python pickle, which is never loaded" + AS_ARRAYS),
          Map.entry(
              ".{4}\\x00{4}\\{\"",
              "a safetensors file, as models are; give a file of rows, and name a model as MODEL"),
          Map.entry("BZh[1-9]1AY&SY", "compressed with bzip2" + UNPACK),
          Map.entry("\\xFD7zXZ", "compressed with xz" + UNPACK),
          Map.entry("\\x28\\xB5\\x2F\\xFD", "compressed with Zstandard" + UNPACK),
          Map.entry("7z\\xBC\\xAF", "a 7-Zip archive" + UNPACK),
          Map.entry("Rar!\\x1A", "a RAR archive" + UNPACK),
          Map.entry(".{257}ustar[\\x00 ]", "a tar archive; unpack the file to read"),
          Map.entry("PAR1\\x15", "a Parquet file" + AS_CSV),
          Map.entry("ARROW1\\x00", "an Arrow or Feather file" + AS_CSV),
          Map.entry("\\xD0\\xCF\\x11\\xE0", "an old Office file, such as .xls" + AS_CSV),
          Map.entry("SQLite format 3\\x00", "an SQLite database" + AS_CSV),
          Map.entry("(RDX[23]\\n)?X\\n\\x00\\x00", "a file of R objects" + AS_CSV),
          Map.entry("\\x6C\\x1B\\x01", "a PLINK .bed file; export it with plink --recode A"),
          // Five 32-bit numbers (type, rows, columns, complex or not, length of the name), and a
          // name.
          Map.entry(
              "([\\x00-\\x34]\\x00{3}.{8}[\\x00\\x01]\\x00{3}[\\x02-\\x40]\\x00{3}|\\x00{2}[\\x03\\x04].{9}\\x00{3}[\\x00\\x01]\\x00{3}[\\x02-\\x40])[A-Za-z]",
              "in MATLAB's format 4; load it there and save it again with save('data.mat',"
                  + " '-v7')"));

  /** Text that would pass for a table. */
  private static final List<Map.Entry<String, String>> TEXT =
      List.of(
          Map.entry("CLUSTAL ", "a Clustal alignment; save it as aligned FASTA"),
          Map.entry("# Created by Octave", "in Octave's text format; save it there with -v7"),
          Map.entry(
              "(?i)(%[^\\r\\n]*+\\s*+)*+(@relation\\s|(?<=.{2000})$)",
              "in Weka's ARFF format; save it as CSV, or pass over the lines up to @data with"
                  + " `data.skip`"),
          Map.entry("(?i)<(!doctype )?html", "a web page; download the data file itself"),
          Map.entry(
              "version https://git-lfs", "a Git LFS pointer; fetch the file with git lfs pull"),
          Map.entry("(\\[\\s*)?\\{\\s*\"|\\[\\s*\\[", "JSON" + AS_CSV));

  private ForeignFormats() {}

  /** Refuses a file in one of these formats. {@code text} is its start, if that is to be judged. */
  public static void refuse(DataSource source, String text) {
    Optional<String> what = among(BINARY, source.head()).or(() -> among(TEXT, text));
    if (what.isPresent()) {
      throw new BadInputException("%s is %s.".formatted(source.file(), what.get()));
    }
  }

  /** Refuses a file that must be in one format, but is plainly in another. */
  public static void refuseInPlaceOf(
      DataFormat wanted, DataSource source, Plugins plugins, String remedy) {
    if (wanted.recognizes(source)) {
      return;
    }
    refuse(source, "");
    Optional<DataFormat> other =
        plugins.all(DataFormat.class).stream()
            .filter(format -> format.recognizes(source))
            .findFirst();
    throw new BadInputException(
        "%s is %s; %s."
            .formatted(
                source.file(),
                other
                    .map(format -> "in the format " + format.name() + ", not " + wanted.name())
                    .orElse("not in the format " + wanted.name()),
                remedy));
  }

  private static Optional<String> among(List<Map.Entry<String, String>> formats, String start) {
    return formats.stream()
        .filter(
            format -> Pattern.compile(format.getKey(), Pattern.DOTALL).matcher(start).lookingAt())
        .map(Map.Entry::getValue)
        .findFirst();
  }
}
