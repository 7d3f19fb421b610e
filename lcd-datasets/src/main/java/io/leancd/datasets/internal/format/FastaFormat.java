package io.leancd.datasets.internal.format;

import io.leancd.api.Monitor;
import io.leancd.api.Settings;
import io.leancd.datasets.spi.DataFormat;
import io.leancd.datasets.spi.DataSource;
import io.leancd.datasets.spi.RowReader;
import java.io.IOException;
import java.util.regex.Pattern;

/** Aligned sequences, each under a line with its name. */
public final class FastaFormat implements DataFormat {
  private static final Pattern START = Pattern.compile("([;#][^\\r\\n]*+\\s*+)*+>");

  @Override
  public String name() {
    return "fasta";
  }

  @Override
  public String summary() {
    return "Aligned sequences, also as A2M or A3M";
  }

  @Override
  public boolean recognizes(DataSource source) {
    return START.matcher(TextFormat.start(source)).lookingAt();
  }

  @Override
  public RowReader open(DataSource source, Settings settings, Monitor monitor) throws IOException {
    return Alignment.rows(
        source, symbols -> new FastaRecords(source, settings, symbols), settings, monitor);
  }
}
